//! Cuts a tree into connected pieces of about one size, which share no edge.

/// Some children of `joint`, and what is below them down to the joints of other pieces.
pub(super) struct Piece {
    /// A member of an earlier piece, or the root.
    pub joint: u32,
    /// Their positions among the edges of the tree, in order.
    pub members: Vec<u32>,
}

/// Where a node is a member.
#[derive(Clone, Copy, Default)]
struct Seat {
    piece: u32,
    /// Among the members.
    number: u32,
}

/// What hangs below a node.
#[derive(Clone, Copy, Default)]
struct Load {
    /// The nodes that are in no piece yet. On the way down, the first piece that it is the joint of.
    loose: u32,
    /// The pieces that it is the joint of.
    pieces: u32,
}

pub(super) struct Partition {
    pub pieces: Vec<Piece>,
    seats: Vec<Seat>,
}

impl Partition {
    /// `edges` has each node and its parent, from the top down. Pieces have from `size` to twice
    /// `size` members, but for the first, which takes what is left at the root. Takes linear time.
    pub fn new(edges: &[(u32, u32)], size: u32) -> Self {
        let root = edges.len();
        let mut loads = vec![Load::default(); root + 1];
        // Which of its parent's pieces each node would be in.
        let mut batches = vec![0; root];
        for (&(node, parent), batch) in edges.iter().zip(&mut batches).rev() {
            let weight = loads[node as usize].loose + 1;
            let load = &mut loads[parent as usize];
            *batch = load.pieces;
            load.loose += weight;
            if load.loose >= size {
                (load.loose, load.pieces) = (0, load.pieces + 1);
            }
        }
        let open_pieces = |joint: u32, load: &mut Load, pieces: &mut Vec<Piece>| {
            load.loose = pieces.len() as u32;
            for _ in 0..load.pieces {
                let members = Vec::with_capacity(2 * size as usize);
                pieces.push(Piece { joint, members });
            }
        };
        let first = Piece {
            joint: root as u32,
            members: Vec::new(),
        };
        let mut partition = Self {
            pieces: vec![first],
            seats: vec![Seat::default(); root + 1],
        };
        open_pieces(root as u32, &mut loads[root], &mut partition.pieces);
        for (position, (&(node, parent), batch)) in edges.iter().zip(batches).enumerate() {
            let above = loads[parent as usize];
            let piece = if batch < above.pieces {
                above.loose + batch
            } else {
                partition.seats[parent as usize].piece
            };
            partition.seat(position, node, piece);
            open_pieces(node, &mut loads[node as usize], &mut partition.pieces);
        }
        partition
    }

    /// The paths from the needed nodes to the root, as the first piece. The second has all other
    /// nodes, and is not connected. `is_needed` has an entry for the root too.
    pub fn around(edges: &[(u32, u32)], mut is_needed: Vec<bool>) -> Self {
        for &(node, parent) in edges.iter().rev() {
            if is_needed[node as usize] {
                is_needed[parent as usize] = true;
            }
        }
        let piece = || Piece {
            joint: edges.len() as u32,
            members: Vec::with_capacity(edges.len()),
        };
        let mut partition = Self {
            pieces: vec![piece(), piece()],
            seats: vec![Seat::default(); edges.len() + 1],
        };
        for (position, &(node, _)) in edges.iter().enumerate() {
            partition.seat(position, node, u32::from(!is_needed[node as usize]));
        }
        partition
    }

    #[inline]
    fn seat(&mut self, position: usize, node: u32, piece: u32) {
        let members = &mut self.pieces[piece as usize].members;
        let number = members.len() as u32;
        self.seats[node as usize] = Seat { piece, number };
        members.push(position as u32);
    }

    /// The order in which to start the pieces, so that the threads end together.
    pub fn largest_first(&self) -> Vec<u32> {
        let key = |(index, piece): (usize, &Piece)| {
            u64::from(!(piece.members.len() as u32)) << 32 | index as u64
        };
        let mut keys = Vec::from_iter(self.pieces.iter().enumerate().map(key));
        keys.sort_unstable();
        keys.iter().map(|&key| key as u32).collect()
    }

    /// A piece that holds the whole path between two nodes.
    #[inline]
    pub fn piece_of(&self, (tail, head): (usize, usize)) -> Option<usize> {
        let (from, to) = (
            self.seats[tail].piece as usize,
            self.seats[head].piece as usize,
        );
        if from == to || self.pieces[from].joint as usize == head {
            Some(from)
        } else {
            (self.pieces[to].joint as usize == tail).then_some(to)
        }
    }

    /// The number within `piece` of a member, or of the joint, which comes last.
    #[inline]
    pub fn number(&self, piece: &Piece, node: u32) -> u32 {
        if node == piece.joint {
            piece.members.len() as u32
        } else {
            self.seats[node as usize].number
        }
    }
}
