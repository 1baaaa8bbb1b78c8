//! Reads the values that become text: those of a template's variables, and of a query's pairs.

use std::borrow::Cow;
use std::fmt::Display;

use bumpalo::Bump;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use urigram_bindings::pairs::Pairs;
use urigram_bindings::template::format_number;

use crate::arguments::{iterate_items, read_input};
use crate::results::Result;
use crate::text::{Text, create_type_error};

pub fn is_list(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// Reads the argument of the parameter `name`. Texts are copied into `arena`, because a generator
/// frees each item before the next.
#[derive(Clone, Copy)]
pub struct ScalarReader<'a> {
    pub name: &'static str,
    pub arena: &'a Bump,
}

impl<'a> ScalarReader<'a> {
    fn copy_text(self, text: &Text<'_>) -> Result<&'a str> {
        Ok(self.arena.alloc_str(read_input(self.name, text)?.text))
    }

    /// Reads a `str` or a `Uri`. `label` names `value` in an error.
    pub fn read_text(self, label: impl Display, value: &Bound<'_, PyAny>) -> Result<&'a str> {
        match Text::from_value(value) {
            Some(text) => self.copy_text(&text),
            None => Err(create_type_error(&label.to_string(), "str", value).into()),
        }
    }

    /// Reads the key of an item of a mapping.
    pub fn read_key(self, key: &Bound<'_, PyAny>) -> Result<&'a str> {
        self.read_text(format_args!("a key in {}", self.name), key)
    }

    /// Reads an iterable of texts.
    pub fn read_texts(self, texts: &Bound<'_, PyAny>) -> Result<Vec<&'a str>> {
        let read_item = |(index, item): (usize, PyResult<_>)| {
            self.read_text(format_args!("{}[{index}]", self.name), &item?)
        };
        iterate_items(self.name, texts)?.enumerate().map(read_item).collect()
    }

    /// Returns the text of a scalar in the value of `key`, or `None` if it is undefined.
    pub fn read_scalar(self, key: &str, scalar: &Bound<'_, PyAny>) -> Result<Option<&'a str>> {
        let format_label = || format!("{}[{key:?}]", self.name);
        let text: Cow<'_, str> = if let Some(text) = Text::from_value(scalar) {
            return self.copy_text(&text).map(Some);
        } else if scalar.is_none() {
            return Ok(None);
        } else if let Ok(flag) = scalar.cast::<PyBool>() {
            if flag.is_true() { "true" } else { "false" }.into()
        } else if let Ok(number) = scalar.cast::<PyFloat>() {
            let text = format_number(number.value()).ok_or_else(|| {
                let reason =
                    "must be a finite number of a magnitude below 2**53; pass a str or an int";
                PyValueError::new_err(format!("{} {reason}", format_label()))
            });
            text?.into()
        } else if scalar.is_instance_of::<PyInt>() {
            // A subclass, such as an enum, may have a `str` that is not its digits.
            let digits = scalar.py().get_type::<PyInt>().call1((scalar,))?.str()?;
            return Ok(Some(self.arena.alloc_str(digits.to_str()?)));
        } else {
            let expected = "str, int, float, bool or None, or a flat collection of these";
            return Err(create_type_error(&format_label(), expected, scalar).into());
        };
        Ok(Some(self.arena.alloc_str(&text)))
    }

    /// Reads a mapping, or an iterable of pairs. A list repeats its name.
    pub fn read_pairs(self, argument: &Bound<'_, PyAny>) -> Result<Pairs<'a>> {
        let mut pairs = Pairs::default();
        if let Ok(list) = argument.cast_exact::<PyList>() {
            list.iter().try_for_each(|item| self.read_item(&item, &mut pairs))?;
        } else {
            let mapping_items = argument.cast::<PyMapping>().ok().map(|mapping| mapping.items());
            let items = mapping_items.transpose()?.map(Bound::into_any);
            for item in iterate_items(self.name, items.as_ref().unwrap_or(argument))? {
                self.read_item(&item?, &mut pairs)?;
            }
        }
        Ok(pairs)
    }

    /// Adds the pairs of `item`, which is a name and a value, to `pairs`.
    fn read_item(self, item: &Bound<'_, PyAny>, Pairs(pairs): &mut Pairs<'a>) -> Result<()> {
        let (key, value) = match item.cast_exact::<PyTuple>() {
            Ok(pair) if pair.len() == 2 => (pair.get_item(0)?, pair.get_item(1)?),
            _ if is_list(item) && item.len()? == 2 => (item.get_item(0)?, item.get_item(1)?),
            _ => {
                let label = format!("an item of {}", self.name);
                return Err(create_type_error(&label, "a pair of a name and a value", item).into());
            }
        };
        let (key, old_count) = (self.read_key(&key)?, pairs.len());
        if value.is_exact_instance_of::<PyString>() || !is_list(&value) {
            pairs.push((key, self.read_scalar(key, &value)?));
            return Ok(());
        }
        for member in value.try_iter()? {
            pairs.extend(self.read_scalar(key, &member?)?.map(|text| (key, Some(text))));
        }
        if pairs.len() == old_count {
            pairs.push((key, None));
        }
        Ok(())
    }
}
