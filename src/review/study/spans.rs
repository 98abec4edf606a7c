/// The seconds from one time up to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: f64,
    pub to: f64,
}

impl Span {
    pub fn seconds(&self) -> f64 {
        self.to - self.from
    }
}

/// A set of times: spans in order, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans(Vec<Span>);

/// A shorter gap is rounding.
const SEAM: f64 = 1e-6;

impl Spans {
    /// Adds a span that starts no earlier than those before it.
    pub fn push(&mut self, span: Span) {
        match self.0.last_mut() {
            Some(last) if span.from <= last.to + SEAM => last.to = last.to.max(span.to),
            _ if span.to > span.from => self.0.push(span),
            _ => {}
        }
    }

    pub fn union(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_by(|a, b| a.from.total_cmp(&b.from));
        let mut union = Self::default();
        spans.into_iter().for_each(|span| union.push(span));
        union
    }

    pub fn seconds(&self) -> f64 {
        self.0.iter().map(Span::seconds).sum()
    }

    pub fn holds(&self, time: f64) -> bool {
        self.0
            .get(self.0.partition_point(|span| span.to <= time))
            .is_some_and(|span| span.from <= time)
    }

    /// One period's spans, again and again up to the end.
    #[must_use]
    pub fn repeated(&self, period: f64, end: f64) -> Self {
        let mut all = Self::default();
        if self.seconds() >= period - SEAM {
            all.push(Span { from: 0.0, to: end });
        } else if !self.is_empty() {
            for start in
                (0..).map(|round| f64::from(round) * period).take_while(|&start| start < end)
            {
                self.iter().for_each(|span| {
                    all.push(Span { from: start + span.from, to: end.min(start + span.to) })
                });
            }
        }
        all
    }

    /// The other times from 0 up to the end.
    #[must_use]
    pub fn gaps(&self, end: f64) -> Self {
        let starts = std::iter::once(0.0).chain(self.iter().map(|span| span.to));
        let ends = self.iter().map(|span| span.from).chain([end]);
        let gaps = starts.zip(ends).map(|(from, to)| Span { from, to: to.min(end) });
        Self(gaps.filter(|gap| gap.seconds() > SEAM).collect())
    }

    #[must_use]
    pub fn without(&self, other: impl IntoIterator<Item = Span>, end: f64) -> Self {
        Self::union(self.gaps(end).0.into_iter().chain(other)).gaps(end)
    }
}

impl std::ops::Deref for Spans {
    type Target = [Span];

    fn deref(&self) -> &[Span] {
        &self.0
    }
}
