//! Gives text LF line ends, piece by piece. The result never depends on where the pieces are cut.

/// DOS ends a file with it.
const CONTROL_Z: u8 = 0x1a;
/// Joined files have byte-order marks in the middle.
const MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub(super) struct LineEnds {
    /// The length of the run of CRs just passed. Its first has already ended a line.
    returns: usize,
}

impl LineEnds {
    /// Whether `piece` is ASCII that needs no change. No early exit, so it vectorises.
    pub(super) fn passes(&self, piece: &[u8]) -> bool {
        let is_odd = |byte: u8| (byte as i8 <= 0) | (byte == CONTROL_Z) | (byte == b'\r');
        let odd = (piece.iter()).fold(0, |found, &byte| found | u8::from(is_odd(byte)));
        self.returns == 0 && odd == 0
    }

    /// Appends `piece`, which is whole characters, to `text`.
    ///
    /// A CR ends its line at once, without waiting for an LF that may never come. CRs before an
    /// LF count as one line end with it: converting a file twice leaves CR CR LF.
    pub(super) fn append(&mut self, piece: &[u8], text: &mut Vec<u8>) {
        let stops = memchr::memchr3_iter(b'\r', CONTROL_Z, MARK[0], piece)
            .filter(|&stop| piece[stop] != MARK[0] || piece[stop..].starts_with(MARK));
        let mut start = 0;
        for end in stops.chain([piece.len()]) {
            self.push(&piece[start..end], text);
            start = end + 1;
            match piece.get(end) {
                Some(b'\r') => {
                    text.extend((self.returns == 0).then_some(b'\n'));
                    self.returns += 1;
                }
                Some(&CONTROL_Z) => self.push(b"\n", text),
                _ => start = end + MARK.len(),
            }
        }
    }

    fn push(&mut self, run: &[u8], text: &mut Vec<u8>) {
        match (run, self.returns) {
            ([], _) => return,
            (run, 0) | ([b'\n', run @ ..], _) => text.extend_from_slice(run),
            (run, returns) => {
                text.resize(text.len() + returns - 1, b'\n');
                text.extend_from_slice(run);
            }
        }
        self.returns = 0;
    }
}
