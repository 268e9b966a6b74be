//! Arranges edges as a tree in which given sets of them are paths, by Tutte's method of bridges.
//!
//! Of three edges of one path, the middle one separates the tree. Without it and the paths through
//! it, the other edges fall into *bridges*. Each is arranged by itself, with a stub for the
//! separating edge. It then hangs at one end of that edge, or beyond another bridge.
//! O(edges × total length of the paths).

use foldhash::HashMap;

use super::tree::{Allowance, Failure};
use crate::base::order;

/// Disjoint sets whose members are of two opposite kinds.
pub(super) struct Groups {
    /// A step towards the set's first member, and whether that changes the kind.
    links: Vec<(u32, bool)>,
}

impl Groups {
    pub(super) fn new(count: usize) -> Self {
        let links = (0..count as u32).map(|member| (member, false)).collect();
        Self { links }
    }

    /// The least member of the set, and whether `member` is of the other kind.
    pub(super) fn find(&mut self, mut member: u32) -> (u32, bool) {
        let mut differs = false;
        loop {
            let (next, step) = self.links[member as usize];
            if next == member {
                return (member, differs);
            }
            let (after, further) = self.links[next as usize];
            self.links[member as usize] = (after, step != further);
            (member, differs) = (after, differs != (step != further));
        }
    }

    /// For sets in which kinds do not matter.
    pub(super) fn unite(&mut self, one: u32, other: u32) {
        self.join(one, other, false);
    }

    /// `false` if the two are in one set already, and their kinds are not as `differ` says.
    pub(super) fn join(&mut self, one: u32, other: u32, differ: bool) -> bool {
        let ((one, first), (other, second)) = (self.find(one), self.find(other));
        let differ = differ != (first != second);
        if one != other {
            self.links[one.max(other) as usize] = (one.min(other), differ);
        }
        one != other || !differ
    }
}

type Path = Vec<u32>;

/// Edges, and the paths over two or more of them. Paths name edges by their place in the list.
#[derive(Default)]
struct Piece {
    edges: Vec<u32>,
    paths: Vec<Path>,
}

/// How a bridge joins the rest, once it has been arranged. Edge `e` has the ends `2e` and `2e + 1`.
struct Joint {
    /// The bridge's copy of the separating edge, and a path of the bridge that starts at that.
    /// The path is empty if none does.
    own: (u32, Path),
    /// The like for the bridge at the far end of whose path it hangs.
    carrier: Option<(u32, Path)>,
    /// Where it hangs otherwise.
    vertex: u32,
}

/// The edge above each of `count` edges, in a tree whose root is the vertex with the most edges.
pub(super) fn arrange(
    count: usize,
    paths: Vec<Path>,
    allowance: &mut Allowance,
) -> Result<Vec<Option<u32>>, Failure> {
    let edges = (0..count as u32).collect();
    let (mut pieces, mut next_edge) = (vec![Piece { edges, paths }], count as u32);
    let (mut stars, mut splits) = (Vec::new(), Vec::new());
    while let Some(piece) = pieces.pop() {
        let Some(long) = piece
            .paths
            .iter()
            .max_by_key(|path| path.len())
            .filter(|path| path.len() > 2)
        else {
            stars.push(piece.edges);
            continue;
        };
        allowance
            .spend(8 * (piece.edges.len() + piece.paths.iter().map(Vec::len).sum::<usize>()))?;
        let mut candidates = [2, 1, 3]
            .map(|quarters| long[quarters * long.len() / 4])
            .into_iter();
        if long.len() == 3 {
            candidates = [long[1], long[0], long[2]].into_iter();
        }
        let separating = candidates.find_map(|edge| Some((edge, piece.bridges(edge)?)));
        let (edge, (bridge_of, bridge_count)) = separating.ok_or(Failure::NoNetwork)?;
        let (parts, joints) = piece.split(
            edge,
            &bridge_of,
            next_edge..next_edge + bridge_count,
            allowance,
        )?;
        next_edge += bridge_count;
        pieces.extend(parts);
        splits.push(joints);
    }

    let mut vertices = Groups::new(2 * next_edge as usize);
    for star in stars {
        star.iter()
            .for_each(|&edge| vertices.unite(2 * star[0], 2 * edge));
    }
    for joints in splits.iter().rev() {
        let pairs = Vec::from_iter(joints.iter().map(|joint| {
            let target = joint
                .carrier
                .as_ref()
                .map_or(joint.vertex, |carrier| path_ends(carrier, &mut vertices)[1]);
            (path_ends(&joint.own, &mut vertices)[0], target)
        }));
        pairs
            .into_iter()
            .for_each(|(one, other)| vertices.unite(one, other));
    }
    Ok(parents(count, &mut vertices))
}

/// The end of the path that touches the stub, and its other end.
fn path_ends((stub, path): &(u32, Path), vertices: &mut Groups) -> [u32; 2] {
    let mut ends_of = |edge: u32| [2 * edge, 2 * edge + 1].map(|end| vertices.find(end).0);
    let (stub, ends) = (
        ends_of(*stub),
        Vec::from_iter(path.iter().flat_map(|&edge| ends_of(edge))),
    );
    // A stub on no path hangs by its even end.
    let near = stub[usize::from(ends.contains(&stub[1]))];
    // Each inner vertex comes twice.
    [near, ends.iter().fold(near, |far, end| far ^ end)]
}

fn parents(count: usize, vertices: &mut Groups) -> Vec<Option<u32>> {
    let mut edges_at = vec![Vec::new(); vertices.links.len()];
    for end in 0..2 * count as u32 {
        edges_at[vertices.find(end).0 as usize].push(end);
    }
    let root = (0..edges_at.len()).max_by_key(|&vertex| edges_at[vertex].len());
    let (mut parents, mut stack) = (
        vec![None; count],
        Vec::from_iter(root.map(|root| (root, None))),
    );
    while let Some((vertex, above)) = stack.pop() {
        for end in std::mem::take(&mut edges_at[vertex])
            .into_iter()
            .filter(|end| Some(end / 2) != above)
        {
            parents[end as usize / 2] = above;
            stack.push((vertices.find(end ^ 1).0 as usize, Some(end / 2)));
        }
    }
    parents
}

impl Piece {
    /// The bridge of each edge, and how many there are, if `separating` leaves more than one.
    fn bridges(&self, separating: u32) -> Option<(Vec<u32>, u32)> {
        let mut groups = Groups::new(self.edges.len());
        for path in self.paths.iter().filter(|path| !path.contains(&separating)) {
            path.iter().for_each(|&edge| groups.unite(path[0], edge));
        }
        let (mut bridge_of, mut count) = (vec![0; self.edges.len()], 0);
        for edge in (0..self.edges.len() as u32).filter(|&edge| edge != separating) {
            let (first, _) = groups.find(edge);
            bridge_of[edge as usize] = if first == edge {
                count
            } else {
                bridge_of[first as usize]
            };
            count += u32::from(first == edge);
        }
        (count > 1).then_some((bridge_of, count))
    }

    /// A piece for each bridge, whose first edge is one of `stubs`, and how they join.
    fn split(
        &self,
        separating: u32,
        bridge_of: &[u32],
        stubs: std::ops::Range<u32>,
        allowance: &mut Allowance,
    ) -> Result<(Vec<Piece>, Vec<Joint>), Failure> {
        let mut parts = Vec::from_iter(stubs.map(|stub| Piece {
            edges: vec![stub],
            paths: Vec::new(),
        }));
        let mut places = vec![0; self.edges.len()];
        for edge in (0..self.edges.len()).filter(|&edge| edge != separating as usize) {
            let edges = &mut parts[bridge_of[edge] as usize].edges;
            places[edge] = edges.len() as u32;
            edges.push(self.edges[edge]);
        }
        // For each path through the separating edge: each bridge that it enters, and its path there.
        let mut crossings: Vec<Vec<(usize, usize)>> = Vec::new();
        let mut known = HashMap::default();
        for path in &self.paths {
            let mut edges = Vec::from_iter(
                path.iter()
                    .map(|&edge| edge as usize)
                    .filter(|&edge| edge != separating as usize),
            );
            let is_through = edges.len() < path.len();
            order::sort_by_key(&mut edges, |&edge| {
                order::pair_key(bridge_of[edge], edge as u32)
            });
            let segments = edges
                .chunk_by(|&one, &other| bridge_of[one] == bridge_of[other])
                .map(|segment| {
                    let bridge = bridge_of[segment[0]] as usize;
                    let own = Vec::from_iter(
                        is_through
                            .then_some(0)
                            .into_iter()
                            .chain(segment.iter().map(|&edge| places[edge])),
                    );
                    let index = known.entry((bridge, own)).or_insert_with_key(|(_, own)| {
                        parts[bridge].paths.push(own.clone());
                        parts[bridge].paths.len() - 1
                    });
                    (bridge, *index)
                });
            let segments = segments.collect();
            crossings.extend(is_through.then_some(segments));
        }
        let joints = joints(
            self.edges[separating as usize],
            &parts,
            &crossings,
            allowance,
        )?;
        Ok((parts, joints))
    }
}

/// A bridge can hang beyond another only if all its crossing paths take one way through that.
/// Two that share a path, and of which neither can, lie at opposite ends of the separating edge.
fn joints(
    separating: u32,
    parts: &[Piece],
    crossings: &[Vec<(usize, usize)>],
    allowance: &mut Allowance,
) -> Result<Vec<Joint>, Failure> {
    allowance.spend(
        crossings
            .iter()
            .map(|crossing| 8 * crossing.len().pow(2))
            .sum(),
    )?;
    // For a bridge and another: the way through the other that its first crossing takes, and how
    // many of its crossings take that. With itself, that tells whether it has only one way.
    let mut ways = HashMap::<(usize, usize), (usize, usize)>::default();
    let (mut counts, mut pairs) = (vec![0; parts.len()], Vec::new());
    for crossing in crossings {
        for &(bridge, _) in crossing {
            counts[bridge] += 1;
            for &(other, way) in crossing {
                let known = ways.entry((bridge, other)).or_insert_with(|| {
                    pairs.push((bridge, other));
                    (way, 0)
                });
                known.1 += usize::from(known.0 == way);
            }
        }
    }
    let can_hang = |bridge: usize, other: usize| ways[&(bridge, other)].1 == counts[bridge];
    let mut sides = Groups::new(parts.len());
    for &(one, other) in pairs.iter().filter(|&&(one, other)| one != other) {
        if !can_hang(one, other)
            && !can_hang(other, one)
            && !sides.join(one as u32, other as u32, true)
        {
            return Err(Failure::NoNetwork);
        }
    }
    let sides = Vec::from_iter((0..parts.len() as u32).map(|bridge| sides.find(bridge).1));
    // On one side, bridges that share a path lie along it in this order.
    let distance = |bridge: usize| {
        (
            std::cmp::Reverse(counts[bridge]),
            !can_hang(bridge, bridge),
            bridge,
        )
    };
    let mut carriers = vec![None; parts.len()];
    for &(bridge, other) in &pairs {
        let is_nearer = carriers[bridge].is_none_or(|known| distance(known) < distance(other));
        if sides[bridge] == sides[other] && distance(other) < distance(bridge) && is_nearer {
            carriers[bridge] = Some(other);
        }
    }
    let way = |bridge: usize, through: usize| {
        let Piece { edges, paths } = &parts[through];
        let path = ways
            .get(&(bridge, through))
            .map_or(&[][..], |&(way, _)| &paths[way][1..]);
        (
            edges[0],
            path.iter().map(|&edge| edges[edge as usize]).collect(),
        )
    };
    let joint = |bridge: usize| Joint {
        own: way(bridge, bridge),
        carrier: carriers[bridge].map(|carrier| way(bridge, carrier)),
        vertex: 2 * separating + u32::from(sides[bridge]),
    };
    Ok((0..parts.len()).map(joint).collect())
}
