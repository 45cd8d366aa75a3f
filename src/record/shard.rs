use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub const MAX_SHARDS: usize = 10_000;

/// Number `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// Which shard of which run some results are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Part {
    pub shard: Shard,
    /// A digest of the cases, their settings and the submissions.
    pub run: String,
}

impl Shard {
    /// Its share of the items. They are dealt in turn, so that neighbours of like cost are spread.
    pub fn share<T>(self, items: Vec<T>) -> Vec<T> {
        items.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count @ ..=MAX_SHARDS)) if (1..=count).contains(&index) => {
                Ok(Shard { index, count })
            }
            _ => Err("write K/N with K from 1 to N, such as 2/4".into()),
        }
    }
}
