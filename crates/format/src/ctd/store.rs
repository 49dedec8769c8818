//! The values held by one variable name.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::error::Outcome;
use super::value::Value;

/// Memory counted for each element, beside what its value and key hold on the heap.
const ELEMENT_BYTES: usize = 96;
/// How far past its end the dense part may be written, for arrays that do not start at 0.
const DENSE_GAP: usize = 2;
/// Steps for a look-up in a tree.
const TREE_COST: usize = 6;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Scalar,
    One(i64),
    Two(i64, i64),
    Other(Vec<Value>),
}

impl Key {
    fn heap_bytes(&self) -> usize {
        let Key::Other(indices) = self else { return 0 };
        indices.iter().map(|index| size_of::<Value>() + index.heap_bytes()).sum()
    }

    fn position(&self) -> Option<usize> {
        if let Key::One(index) = *self { index.try_into().ok() } else { None }
    }
}

#[derive(Default)]
pub struct Variable {
    scalar: Option<Value>,
    dense: Vec<Option<Value>>,
    sparse: BTreeMap<Key, Value>,
    length: usize,
    bytes: usize,
    /// Comparison cost of the costliest number stored, which any search may run into.
    costliest: usize,
    /// How often each value occurs; kept up to date from the first time it is needed.
    tally: Option<BTreeMap<Value, usize>>,
}

impl Variable {
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    pub fn get(&self, key: &Key, steps: &mut Budget) -> Outcome<Option<&Value>> {
        if let Key::Scalar = key {
            return Ok(self.scalar.as_ref());
        }
        if let Some(Some(value)) = key.position().and_then(|at| self.dense.get(at)) {
            return Ok(Some(value));
        }
        steps.spend(TREE_COST + key.heap_bytes() / 8)?;
        Ok(self.sparse.get(key))
    }

    pub fn set(&mut self, key: Key, value: Value, steps: &mut Budget, memory: &mut Budget) -> Outcome<()> {
        let element_bytes = ELEMENT_BYTES + key.heap_bytes();
        let added = element_bytes + value.heap_bytes();
        memory.spend(added)?;
        self.bytes += added;
        if !value.is_text() {
            self.costliest = self.costliest.max(value.comparison_cost());
        }
        if let Some(tally) = &mut self.tally {
            steps.spend(2 * search_cost(self.costliest, &value))?;
            *tally.entry(value.clone()).or_default() += 1;
        }
        let old = match key.position() {
            _ if matches!(key, Key::Scalar) => self.scalar.replace(value),
            Some(at) if at <= self.dense.len() + DENSE_GAP => {
                if at >= self.dense.len() {
                    self.dense.resize(at + 1, None);
                }
                self.dense[at].replace(value).or_else(|| self.sparse.remove(&key))
            }
            _ => {
                steps.spend(TREE_COST + key.heap_bytes() / 8)?;
                self.sparse.insert(key, value)
            }
        };
        let Some(old) = old else {
            self.length += 1;
            return Ok(());
        };
        let freed = element_bytes + old.heap_bytes();
        memory.refund(freed);
        self.bytes -= freed;
        if let Some(tally) = &mut self.tally
            && let Some(count) = tally.get_mut(&old)
        {
            *count -= 1;
            if *count == 0 {
                tally.remove(&old);
            }
        }
        Ok(())
    }

    pub fn clear(&mut self, memory: &mut Budget) {
        memory.refund(std::mem::take(self).bytes);
    }

    fn elements(&self) -> impl Iterator<Item = (Key, &Value)> {
        let scalar = self.scalar.iter().map(|value| (Key::Scalar, value));
        let dense = self.dense.iter().zip(0..).filter_map(|(value, at)| Some((Key::One(at), value.as_ref()?)));
        scalar.chain(dense).chain(self.sparse.iter().map(|(key, value)| (key.clone(), value)))
    }

    fn tally(&mut self, steps: &mut Budget) -> Outcome<&BTreeMap<Value, usize>> {
        let mut tally = BTreeMap::new();
        if self.tally.is_none() {
            for (_, value) in self.elements() {
                steps.spend(search_cost(self.costliest, value))?;
                *tally.entry(value.clone()).or_default() += 1;
            }
        }
        Ok(self.tally.get_or_insert(tally))
    }

    pub fn contains(&mut self, value: &Value, steps: &mut Budget) -> Outcome<bool> {
        steps.spend(search_cost(self.costliest, value))?;
        Ok(self.tally(steps)?.contains_key(value))
    }

    pub fn is_unique(&mut self, steps: &mut Budget) -> Outcome<bool> {
        Ok(self.tally(steps)?.len() == self.length)
    }
}

fn search_cost(costliest: usize, value: &Value) -> usize {
    TREE_COST + 8 * (costliest + value.comparison_cost())
}

/// Whether the variables have the same indices, and no two indices give the same tuple.
pub fn tuples_are_unique(columns: &[&Variable], steps: &mut Budget, memory: &Budget) -> Outcome<bool> {
    let Some(first) = columns.first() else { return Ok(true) };
    if columns.iter().any(|column| column.length != first.length) {
        return Ok(false);
    }
    Budget(memory.0).spend(first.length.saturating_mul(size_of::<&Value>() * columns.len()))?;
    let mut cells = Vec::with_capacity(first.length * columns.len());
    for (key, _) in first.elements() {
        for column in columns {
            let Some(value) = column.get(&key, steps)? else { return Ok(false) };
            steps.spend(search_cost(column.costliest, value))?;
            cells.push(value);
        }
    }
    let mut rows: Vec<_> = cells.chunks(columns.len()).collect();
    rows.sort_unstable();
    Ok(rows.windows(2).all(|pair| pair[0] != pair[1]))
}
