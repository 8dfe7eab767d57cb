//! Results, printed as Markdown and kept as JSON.

use std::fmt;

use serde_json::Value;

pub struct Table {
    /// Its name in the JSON.
    pub key: &'static str,
    title: &'static str,
    rows: Vec<Vec<(String, Value)>>,
}

impl Table {
    pub fn new(key: &'static str, title: &'static str) -> Self {
        Self {
            key,
            title,
            rows: vec![],
        }
    }

    pub fn row(&mut self, heading: &str, name: impl ToString) -> &mut Self {
        self.rows.push(vec![]);
        self.cell(heading, name.to_string())
    }

    pub fn cell(&mut self, column: impl ToString, value: impl Into<Value>) -> &mut Self {
        let row = self.rows.last_mut().expect("a row has been started");
        row.push((column.to_string(), value.into()));
        self
    }

    /// One object for each row.
    pub fn into_json(self) -> Value {
        self.rows.into_iter().map(Value::from_iter).collect()
    }
}

fn text(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Number(number)) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            let decimals = (2.0 - number.abs().log10().floor()).clamp(1.0, 4.0) as usize;
            format!("{number:.decimals$}")
        }
        Some(Value::Array(values)) => {
            Vec::from_iter(values.iter().map(|value| text(Some(value)))).join(", ")
        }
        Some(other) => other.to_string(),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = vec![];
        for (column, _) in self.rows.iter().flatten() {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::ASCII_MARKDOWN);
        table.set_header(&columns);
        for row in &self.rows {
            let cell = |column| row.iter().find(|(name, _)| name == column);
            table.add_row(
                columns
                    .iter()
                    .map(|&column| text(cell(column).map(|cell| &cell.1))),
            );
        }
        writeln!(f, "{}\n\n{table}", self.title)
    }
}
