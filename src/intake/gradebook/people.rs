//! Who is in a class, from a gradebook, a roster or a list of names.

use super::formats::{GradebookFormat, canvas_id_column};
use super::{GradebookRow, MAX_BYTES, best_reading, cells, headed_rows, students_in};
use crate::intake::download::{Person, Platform};

pub fn people_in(bytes: &[u8]) -> Result<Vec<Person>, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    }
    let people = match best_reading(bytes)? {
        Some((grid, heading, format)) => {
            let rows = headed_rows(&grid, heading);
            let mut columns = rows.identity_columns();
            if format == GradebookFormat::Moodle {
                (columns.platform, columns.platform_id) = (Some(Platform::Moodle), Some(0));
            } else if format == GradebookFormat::Canvas {
                columns.platform_id = canvas_id_column(rows);
                columns.name = (0..columns.platform_id.unwrap_or(1)).collect();
            }
            students_in(&grid, heading, &columns)?.iter().map(person).collect()
        }
        None => listed_names(bytes)?,
    };
    if people.is_empty() { Err("it lists no student".into()) } else { Ok(people) }
}

fn person(row: &GradebookRow) -> Person {
    let id = row.platform_id.as_ref().or(row.ids.first());
    Person { id: id.filter(|_| !row.name.is_empty()).cloned(), ..Person::named(row.title()) }
}

/// A file with no heading has a name on each line.
fn listed_names(bytes: &[u8]) -> Result<Vec<Person>, String> {
    let grids = cells::grids(bytes)?;
    let rows = grids.iter().take(1).flat_map(|grid| &grid.rows);
    let names = rows.map(|row| {
        let cells = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        Vec::from_iter(cells).join(", ")
    });
    Ok(names.filter(|name| !name.is_empty()).map(|name| Person::named(&name)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn titles(text: &str) -> Vec<String> {
        people_in(text.as_bytes()).unwrap().iter().map(Person::title).collect()
    }

    #[test]
    fn any_list_of_the_class_will_do() {
        let canvas = "Student,ID,SIS User ID,Lab 1 (77),Lab 2 (78)\n    Points Possible,,,10,10\n\
                      \"Lee, Ann\",101,s7,,\n";
        assert_eq!(titles(canvas), ["Lee, Ann (101)"]);
        assert_eq!(
            titles("\u{feff}ID;Name\r\n7;Ann Lee\r\n8;李雷\r\n"),
            ["Ann Lee (7)", "李雷 (8)"]
        );
        assert_eq!(titles("ID\n1042\n"), ["1042"]);
        assert_eq!(titles("Lee, Ann\n\n Bo Chen \n"), ["Lee, Ann", "Bo Chen"]);
        assert_eq!(people_in(b"Name,ID\n").unwrap_err(), "it lists no student");
    }
}
