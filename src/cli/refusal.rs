use std::error::Error;

/// Why a command did nothing. Any error converts to one, and ends the program with status 2.
#[derive(Debug)]
pub struct Refusal(Box<dyn Error + Send + Sync>);

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into().into())
    }

    pub fn error(&self) -> &(dyn Error + 'static) {
        &*self.0
    }
}

impl<E: Error + Send + Sync + 'static> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(Box::new(error))
    }
}
