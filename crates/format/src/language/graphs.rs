//! Making and checking simple graphs. Vertices count from 0 here.

use std::collections::HashSet;

use super::tree::Graph;
use super::trend::Trend;
use crate::Rng;

pub(super) type Edge = (usize, usize);

impl Graph {
    /// What makes two edges the same one.
    pub fn key(&self, (from, to): Edge) -> Edge {
        if self.directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    /// Random edges, or `None` if no such graph exists.
    pub fn generate(&self, vertices: usize, count: usize, trend: Option<Trend>, rng: &mut Rng) -> Option<Vec<Edge>> {
        let pairs = vertices.checked_mul(vertices.saturating_sub(1))?;
        let most = match (self.directed, self.acyclic) {
            (true, false) => pairs,
            (false, true) => vertices.saturating_sub(1),
            _ => pairs / 2,
        };
        if count > most || self.connected && count + 1 < vertices {
            return None;
        }
        // Edges from a lower to a higher vertex close no directed cycle.
        let oriented = |(a, b): Edge| if self.directed && !self.acyclic { (a, b) } else { (a.min(b), a.max(b)) };
        let mut edges: Vec<Edge> = Vec::new();
        if self.connected || self.acyclic && !self.directed {
            // A path, a star, something deep, or anything.
            let shape = rng.index(5);
            let mut parent = |child: usize| {
                [child - 1, 0, rng.size(child.saturating_sub(3), child - 1)]
                    .get(shape)
                    .copied()
                    .unwrap_or_else(|| rng.index(child))
            };
            edges = (1..vertices.min(count + 1))
                .map(|child| (trend.map_or_else(|| parent(child), |trend| trend.parent(child)), child))
                .collect();
        }
        let mut seen: HashSet<Edge> = edges.iter().copied().collect();
        if edges.len() < count && count > most / 2 {
            let mut rest: Vec<Edge> = (0..vertices)
                .flat_map(|a| (0..vertices).map(move |b| (a, b)))
                .filter(|&(a, b)| a != b && seen.insert(oriented((a, b))))
                .collect();
            rng.shuffle(&mut rest);
            edges.extend(rest.into_iter().map(oriented).take(count - edges.len()));
        }
        while edges.len() < count {
            let edge = oriented((rng.index(vertices), rng.index(vertices)));
            edges.extend((edge.0 != edge.1 && seen.insert(edge)).then_some(edge));
        }
        if trend.is_none() && !rng.one_in(4) && vertices <= 4 * count + 1000 {
            let mut labels: Vec<usize> = (0..vertices).collect();
            rng.shuffle(&mut labels);
            rng.shuffle(&mut edges);
            for (from, to) in &mut edges {
                (*from, *to) = if !self.directed && rng.one_in(2) {
                    (labels[*to], labels[*from])
                } else {
                    (labels[*from], labels[*to])
                };
            }
        }
        Some(edges)
    }
}

/// How many of the edges join two parts that no earlier edge had joined.
pub(super) fn joining(edges: &[Edge]) -> usize {
    let (edges, vertices) = renumbered(edges);
    let mut parents: Vec<usize> = (0..vertices).collect();
    let root = |parents: &mut [usize], mut vertex: usize| {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    };
    let joins = |&(a, b): &Edge| {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a] = b;
        a != b
    };
    edges.into_iter().filter(joins).count()
}

pub(super) fn has_directed_cycle(edges: &[Edge]) -> bool {
    let (edges, vertices) = renumbered(edges);
    let (mut incoming, mut outgoing) = (vec![0; vertices], vec![Vec::new(); vertices]);
    for (from, to) in edges {
        incoming[to] += 1;
        outgoing[from].push(to);
    }
    let mut free: Vec<usize> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &outgoing[vertex] {
            incoming[next] -= 1;
            free.extend((incoming[next] == 0).then_some(next));
        }
    }
    incoming.iter().any(|&count| count > 0)
}

/// Without unused vertices, so that a declared count never sizes an allocation.
fn renumbered(edges: &[Edge]) -> (Vec<Edge>, usize) {
    let mut used: Vec<usize> = edges.iter().flat_map(|&(a, b)| [a, b]).collect();
    used.sort_unstable();
    used.dedup();
    let rank = |vertex| used.partition_point(|&other| other < vertex);
    (edges.iter().map(|&(a, b)| (rank(a), rank(b))).collect(), used.len())
}
