//! The saved output of a Jupyter notebook. Its code is never read as an answer.

use serde_json::Value;

use super::blocks::{Block, Renderer, lines_of};
use super::error::{DocumentError, Limit, Work};
use super::html::decode_base64;
use super::model::{Document, FigureKind, Location};

pub fn read(json: &str) -> Result<Document, DocumentError> {
    Limit::PartBytes.check(json.len())?;
    Work::UnpackedByte.spend(json.len())?;
    // An object takes the memory of several elements.
    Work::Element.spend(json.matches([',', '[']).count() / 4 + 8 * json.matches('{').count())?;
    let notebook: Value = serde_json::from_str(json).map_err(|_| DocumentError::Damaged)?;
    let cells = notebook["cells"].as_array().ok_or(DocumentError::Damaged)?;
    let has_output = cells.iter().any(|cell| !outputs(cell).is_empty());
    let mut renderer = Renderer::default();
    for (cell, number) in cells.iter().zip(1..) {
        let blocks = if cell["cell_type"] == "markdown" {
            markdown_blocks(cell, has_output)
        } else {
            output_blocks(cell)
        };
        renderer.blocks(&blocks, Some(&Location::NotebookCell(number)))?;
        renderer.document.push_gap()?;
    }
    Ok(renderer.document)
}

/// A notebook saves a text as a string, or as a list of its lines.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().to_owned(),
    }
}

fn outputs(cell: &Value) -> &[Value] {
    cell["outputs"].as_array().map_or(&[], Vec::as_slice)
}

/// Prose often quotes the assignment's sample, so beside output only its headings are kept.
fn markdown_blocks(cell: &Value, only_headings: bool) -> Vec<Block> {
    let source = joined(&cell["source"]);
    let kept = source.lines().filter(|line| !only_headings || line.starts_with('#'));
    let mut blocks: Vec<Block> = kept.map(|line| Block::Line(line.to_owned())).collect();
    let attachments = cell["attachments"].as_object().into_iter().flat_map(|all| all.values());
    blocks.extend(attachments.filter_map(picture));
    blocks
}

fn output_blocks(cell: &Value) -> Vec<Block> {
    let (mut blocks, mut text) = (Vec::new(), String::new());
    for output in outputs(cell) {
        if let Some(picture) = picture(&output["data"]) {
            blocks.push(picture);
        } else if output["name"] == "stdout" {
            // One line may be saved in several pieces.
            text += &joined(&output["text"]);
        } else if let Some(value) = output["data"].get("text/plain") {
            text += &format!("\n{}\n", joined(value));
        }
    }
    blocks.extend(lines_of(&text).take(Limit::Elements.most() + 1));
    blocks
}

fn picture(formats: &Value) -> Option<Block> {
    let (_, data) = formats.as_object()?.iter().find(|(format, _)| format.starts_with("image/"))?;
    Some(Block::Figure(FigureKind::Picture, decode_base64(&joined(data))))
}
