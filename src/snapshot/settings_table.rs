//! Settings, stored by name and shared between the objects that have the same ones.
//!
//! Storing by name means that declaring a setting is all it takes to have it saved. In an older file it has
//! its default.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::stream::is_hashing;
use super::{ensure, record};
use crate::Result;
use crate::settings::Settings;

/// An object shares a row with any of this many rows before it.
const RECENT_ROWS: usize = 16;

record! {
    /// A table as it is written.
    #[derive(Default)]
    struct Words {
        names: Vec<String>,
        /// Row by row, one word for each name.
        words: Vec<u32>,
    }
    added {
        /// Whether each row after the first is XORed with the one before. Enemies that differ in their speed
        /// alone then take a byte for each other setting, and are quick to read.
        are_differences: bool = false,
    }
}

/// The distinct settings of one kind of object.
#[derive(Default)]
pub(crate) struct SettingsTable<T> {
    stored: Words,
    rows: Vec<T>,
    /// Working memory: for each stored name, its index in `T::NAMES`.
    columns: Vec<usize>,
    /// Working memory: the words of the last row.
    last_words: Vec<u32>,
}

/// The place of one object's settings in a [`SettingsTable`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SettingsRow(pub u32);

impl<T: Settings> SettingsTable<T> {
    /// A table from the words that a file holds, row by row.
    pub fn from_words(names: &[&str], words: Vec<u32>) -> Result<Self> {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        let mut table = Self {
            stored: Words {
                names,
                words,
                are_differences: false,
            },
            ..Self::default()
        };
        table.decode()?;
        Ok(table)
    }

    pub fn clear(&mut self) {
        self.stored.words.clear();
        self.rows.clear();
    }

    #[inline]
    pub fn add(&mut self, settings: &T) -> SettingsRow {
        let mut recent = self.rows.iter().enumerate().rev().take(RECENT_ROWS);
        if let Some((row, _)) = recent.find(|&(_, known)| known == settings) {
            return SettingsRow(row as u32);
        }
        if self.rows.is_empty() {
            self.begin_rows();
        }
        let differences = self.last_words.iter_mut().enumerate().map(|(index, last)| {
            let word = settings.word(index);
            std::mem::replace(last, word) ^ word
        });
        self.stored.words.extend(differences);
        self.rows.push(*settings);
        SettingsRow(self.rows.len() as u32 - 1)
    }

    #[inline]
    pub fn contains(&self, row: SettingsRow) -> bool {
        (row.0 as usize) < self.rows.len()
    }

    #[inline]
    pub fn find(&self, row: SettingsRow) -> Option<&T> {
        self.rows.get(row.0 as usize)
    }

    /// For a row that has been checked.
    #[inline]
    pub fn get(&self, row: SettingsRow) -> T {
        self.rows[row.0 as usize]
    }

    fn begin_rows(&mut self) {
        if self.stored.names != T::NAMES {
            self.stored.names = T::NAMES.iter().map(|&name| name.to_owned()).collect();
        }
        self.stored.are_differences = true;
        self.last_words.clear();
        self.last_words.resize(T::NAMES.len(), 0);
    }

    /// Makes the rows from the stored words, and checks them.
    fn decode(&mut self) -> Result<()> {
        let Words {
            names,
            words,
            are_differences,
        } = &self.stored;
        let column_of = |name: &String| T::NAMES.iter().position(|known| known == name);
        self.columns.clear();
        self.columns.extend(names.iter().map_while(column_of));
        let is_whole = words.len().is_multiple_of(names.len());
        ensure(is_whole && self.columns.len() == names.len(), "settings")?;

        self.rows.clear();
        let mut settings = T::default();
        for row in words.chunks(names.len().max(1)) {
            let mut cells = self.columns.iter().zip(row);
            let decoded = if *are_differences && !self.rows.is_empty() {
                cells
                    .filter(|&(_, &difference)| difference != 0)
                    .try_for_each(|(&index, difference)| {
                        settings.set_word(index, settings.word(index) ^ difference)
                    })
            } else {
                cells.try_for_each(|(&index, &word)| settings.set_word(index, word))
            };
            ensure(decoded.and_then(|()| settings.check()).is_ok(), "settings")?;
            self.rows.push(settings);
        }
        Ok(())
    }
}

impl<T: Settings> SettingsTable<T> {
    /// A hash of the settings that differ from their defaults, so that declaring one changes no state hash.
    fn hash_of_changes(&self) -> u64 {
        let Some((first, later)) = self.stored.words.split_at_checked(T::NAMES.len()) else {
            return xxh3_64(&[]);
        };
        let defaults = T::default();
        let mut hasher = Xxh3Default::new();
        for (index, name) in T::NAMES.iter().enumerate() {
            let differences = later.iter().skip(index).step_by(T::NAMES.len());
            if first[index] != defaults.word(index) || differences.clone().any(|&word| word != 0) {
                hasher.update(name.as_bytes());
                hasher.update(&first[index].to_le_bytes());
                differences.for_each(|word| hasher.update(&word.to_le_bytes()));
            }
        }
        hasher.digest()
    }
}

impl<T: Settings> Serialize for SettingsTable<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_hashing() {
            return self.hash_of_changes().serialize(serializer);
        }
        if self.rows.is_empty() {
            // A game pays nothing for the names of a system that it does not use.
            return Words::default().serialize(serializer);
        }
        self.stored.serialize(serializer)
    }
}

impl<'de, T: Settings> Deserialize<'de> for SettingsTable<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        Self::deserialize_in_place(source, &mut table)?;
        Ok(table)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(source: D, place: &mut Self) -> Result<(), D::Error> {
        Words::deserialize_in_place(source, &mut place.stored)?;
        place.decode().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crowd::AgentDef;

    #[test]
    fn a_setting_that_a_file_lacks_has_its_default_and_the_order_does_not_matter() {
        let words = vec![7, 0.25f32.to_bits()];
        let table = SettingsTable::<AgentDef>::from_words(&["priority", "radius"], words).unwrap();
        let expected = AgentDef {
            priority: 7,
            radius: 0.25,
            ..AgentDef::default()
        };
        assert_eq!(table.get(SettingsRow(0)), expected);
    }

    #[test]
    fn rows_come_back_from_their_differences() {
        let rows = [(0.5, 0), (0.25, 0), (0.25, 7), (0.5, 7), (2.0, 99)].map(|(radius, priority)| AgentDef {
            radius,
            priority,
            ..AgentDef::default()
        });
        let mut table = SettingsTable::default();
        let places = rows.map(|row| table.add(&row));
        let mut bytes = Vec::new();
        crate::snapshot::append(&mut bytes, &table);

        let read: SettingsTable<AgentDef> = crate::snapshot::Reader::new(&bytes).take().unwrap();

        assert_eq!(places.map(|place| read.get(place)), rows);
    }

    #[test]
    fn the_hash_follows_each_setting_of_each_row() {
        let hash_of = |rows: &[AgentDef]| {
            let mut table = SettingsTable::default();
            for row in rows {
                table.add(row);
            }
            crate::snapshot::hash(&mut Vec::new(), &table)
        };
        let plain = AgentDef::default();
        let (wide, tall) = (
            AgentDef { radius: 3.0, ..plain },
            AgentDef { height: 3.0, ..plain },
        );
        let tables = [
            [plain, wide],
            [wide, plain],
            [plain, tall],
            [wide, tall],
            [plain, plain],
        ];

        let hashes: std::collections::BTreeSet<_> = tables.iter().map(|rows| hash_of(rows)).collect();

        assert_eq!(hashes.len(), tables.len());
        assert_eq!(hash_of(&[plain]), hash_of(&[]), "defaults add nothing");
    }

    #[test]
    fn an_unknown_setting_and_a_value_out_of_range_are_refused() {
        assert!(SettingsTable::<AgentDef>::from_words(&["wingspan"], vec![1]).is_err());
        assert!(SettingsTable::<AgentDef>::from_words(&["priority"], vec![100]).is_err());
    }
}
