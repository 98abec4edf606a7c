//! Reports as JUnit XML: a suite for each file, and a case for each expectation.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Check, Report, Status};
use crate::level::text;

type Xml = Writer<Vec<u8>>;

pub fn write(reports: &[Report]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    parent(&mut xml, "testsuites", &totals("viewcone", reports), |xml| {
        reports.iter().try_for_each(|report| suite(xml, report))
    })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn totals(name: &str, reports: &[Report]) -> [(&'static str, String); 5] {
    let with = |status| reports.iter().filter(move |report| report.status() == status);
    let wrong = |status| with(status).flat_map(Report::failures).count().to_string();
    [
        ("name", name.into()),
        (
            "tests",
            reports.iter().map(|report| report.checks.len().max(1)).sum::<usize>().to_string(),
        ),
        ("failures", wrong(Status::Failed)),
        ("errors", with(Status::Refused).count().to_string()),
        ("skipped", wrong(Status::Open)),
    ]
}

fn suite(xml: &mut Xml, report: &Report) -> io::Result<()> {
    parent(xml, "testsuite", &totals(&report.place(None), std::slice::from_ref(report)), |xml| {
        let loading = identity(report, "loads".into(), None);
        match &report.refusal {
            Some(error) => parent(xml, "testcase", &loading, |xml| {
                leaf(xml, "error", &[("message", error.to_string())], "")
            })?,
            None if report.checks.is_empty() => leaf(xml, "testcase", &loading, "")?,
            None => report.checks.iter().try_for_each(|check| case(xml, report, check))?,
        }
        let lints = report.warnings.iter().map(|warning| {
            format!("{}: {}", warning.finding.lint.title(), warning.finding.message)
        });
        let remarks: Vec<String> = [report.note.clone()]
            .into_iter()
            .filter(|note| !note.is_empty())
            .chain(lints)
            .collect();
        if remarks.is_empty() { Ok(()) } else { leaf(xml, "system-out", &[], &remarks.join("\n")) }
    })
}

fn identity(report: &Report, name: String, line: Option<usize>) -> Vec<(&'static str, String)> {
    let named = [("name", name), ("classname", report.place(None)), ("file", report.place(None))];
    named.into_iter().chain(line.map(|line| ("line", line.to_string()))).collect()
}

fn case(
    xml: &mut Xml,
    report: &Report,
    Check { line, expectation, outcome }: &Check,
) -> io::Result<()> {
    let identity = identity(report, text::line(expectation), *line);
    if outcome.passed {
        return leaf(xml, "testcase", &identity, "");
    }
    let message = [("message", format!("{}: {}", outcome.evidence.happened, outcome.evidence.why))];
    let account = outcome.account().map(|(label, text)| format!("{label}: {text}")).join("\n");
    parent(xml, "testcase", &identity, |xml| {
        leaf(xml, if report.is_marked_open { "skipped" } else { "failure" }, &message, &account)
    })
}

fn parent(
    xml: &mut Xml,
    tag: &str,
    attributes: &[(&str, String)],
    inside: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    element(xml, tag, attributes).write_inner_content(inside).map(drop)
}

fn leaf(xml: &mut Xml, tag: &str, attributes: &[(&str, String)], text: &str) -> io::Result<()> {
    let element = element(xml, tag, attributes);
    if text.is_empty() {
        element.write_empty()
    } else {
        element.write_text_content(BytesText::new(&legal(text)))
    }
    .map(drop)
}

fn element<'a>(
    xml: &'a mut Xml,
    tag: &'a str,
    attributes: &[(&str, String)],
) -> quick_xml::ElementWriter<'a, Vec<u8>> {
    attributes.iter().fold(xml.create_element(tag), |element, (key, value)| {
        element.with_attribute((*key, legal(value).as_str()))
    })
}

/// XML has no way at all to write most control characters.
fn legal(text: &str) -> String {
    let is_illegal = |letter| matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_illegal, "\u{fffd}")
}
