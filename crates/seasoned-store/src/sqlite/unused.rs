//! Finds the bytes of a SQLite file that belong to no row, by <https://sqlite.org/fileformat.html>.
//!
//! They are the free pages, the free space within each b-tree page, and the end of each row's last
//! overflow page. SQLite never reads them. Every page must add up exactly, and be reached only
//! once, so that a damaged file is refused and not damaged further.

use std::{
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    ops::Range,
};

const FILE_HEADER: usize = 100;
const INDEX_INTERIOR: u8 = 2;
const TABLE_INTERIOR: u8 = 5;
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;

/// The unused stretches of `file` that are not all zeros. `roots` are its b-trees' first pages.
pub(super) fn leftovers(file: impl Read + Seek, roots: Vec<usize>) -> io::Result<Vec<Range<u64>>> {
    let (mut walk, first_trunk) = Walk::new(file)?;
    walk.trees(roots)?;
    walk.free_list(first_trunk)?;
    walk.found.sort_unstable_by_key(|it| it.start);
    Ok(walk.found)
}

struct Walk<F> {
    file: F,
    /// The page last read, and its number, which counts from 1.
    page: Vec<u8>,
    number: usize,
    /// The size of a page, less the bytes that an extension may reserve at its end.
    usable: usize,
    seen: Vec<bool>,
    zeros: Vec<u8>,
    found: Vec<Range<u64>>,
}

/// Where a cell leads.
#[derive(Default)]
struct Links {
    children: Vec<usize>,
    /// The first page of each overflow chain, and the bytes in it.
    chains: Vec<(usize, usize)>,
}

impl<F: Read + Seek> Walk<F> {
    /// Also gives the first page of the free list.
    fn new(mut file: F) -> io::Result<(Self, usize)> {
        let mut header = [0; FILE_HEADER];
        let length = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        file.read_exact(&mut header)?;
        let size = match integer(&header, 16, 2) {
            Some(1) => 1 << 16,
            Some(size @ 512..) => size,
            _ => return Err(damaged(1)),
        };
        let walk = Self {
            file,
            page: vec![0; size],
            number: 0,
            usable: size - usize::from(header[20]),
            seen: vec![false; (length / size as u64) as usize],
            zeros: vec![0; size],
            found: Vec::new(),
        };
        Ok((walk, integer(&header, 32, 4).unwrap_or_default()))
    }

    fn trees(&mut self, roots: Vec<usize>) -> io::Result<()> {
        let mut links = Links { children: roots, ..Links::default() };
        while let Some(number) = links.children.pop() {
            self.read(number)?;
            self.tree_page(&mut links).ok_or_else(|| damaged(number))?;
            while let Some((first, bytes)) = links.chains.pop() {
                self.overflow(first, bytes)?;
            }
        }
        Ok(())
    }

    fn tree_page(&mut self, links: &mut Links) -> Option<()> {
        let header = if self.number == 1 { FILE_HEADER } else { 0 };
        let field = |at, width| integer(&self.page, header + at, width);
        let (kind, mut block, cells) = (self.page[header], field(1, 2)?, field(3, 2)?);
        let content = field(5, 2).map(|at| if at == 0 { 1 << 16 } else { at })?;
        let mut accounted = content + field(7, 1)?;
        let pointers = match kind {
            INDEX_LEAF | TABLE_LEAF => header + 8,
            INDEX_INTERIOR | TABLE_INTERIOR => {
                links.children.push(field(8, 4)?);
                header + 12
            }
            _ => return None,
        };
        for cell in 0..cells {
            let at = integer(&self.page, pointers + 2 * cell, 2).filter(|&at| at >= content)?;
            accounted += self.cell(kind, at, links)?;
        }
        self.unused(pointers + 2 * cells..content)?;
        // A free block begins with the place of the next one, and its own size.
        let mut end = content;
        while block != 0 {
            let size = integer(&self.page, block + 2, 2).filter(|_| block >= end)?;
            (end, accounted) = (block + size, accounted + size);
            self.unused(block + 4..end)?;
            block = integer(&self.page, block, 2)?;
        }
        (accounted == self.usable).then_some(())
    }

    /// The size of the cell at `start`.
    fn cell(&self, kind: u8, start: usize, links: &mut Links) -> Option<usize> {
        let mut at = start;
        if matches!(kind, INDEX_INTERIOR | TABLE_INTERIOR) {
            links.children.push(integer(&self.page, at, 4)?);
            at += 4;
        }
        let payload =
            if kind == TABLE_INTERIOR { 0 } else { varint(&self.page, &mut at)? as usize };
        if matches!(kind, TABLE_INTERIOR | TABLE_LEAF) {
            varint(&self.page, &mut at)?;
        }
        let share = |parts| (self.usable - 12) * parts / 255 - 23;
        let (least, most) =
            (share(32), if kind == TABLE_LEAF { self.usable - 35 } else { share(64) });
        if payload <= most {
            return Some((at + payload - start).max(4));
        }
        let local = least + (payload - least) % (self.usable - 4);
        let local = if local <= most { local } else { least };
        links.chains.push((integer(&self.page, at + local, 4)?, payload - local));
        Some(at + local + 4 - start)
    }

    /// Each page of a chain begins with the number of the next.
    fn overflow(&mut self, mut next: usize, mut bytes: usize) -> io::Result<()> {
        loop {
            self.read(next)?;
            next = integer(&self.page, 0, 4).unwrap_or_default();
            if next == 0 {
                let end = bytes.saturating_add(4);
                return self.unused(end..self.usable).ok_or_else(|| damaged(self.number));
            }
            bytes = bytes.checked_sub(self.usable - 4).ok_or_else(|| damaged(self.number))?;
        }
    }

    /// A trunk has the next trunk's number, a count, and the numbers of so many free pages.
    fn free_list(&mut self, mut trunk: usize) -> io::Result<()> {
        while trunk != 0 {
            self.read(trunk)?;
            let number = |at: usize| integer(&self.page, 4 * at, 4).unwrap_or_default();
            let (next, count) = (number(0), number(1).min(self.usable));
            let free = Vec::from_iter((2..2 + count).map(number));
            self.unused(8 + 4 * count..self.usable).ok_or_else(|| damaged(trunk))?;
            for page in free {
                self.read(page)?;
                self.unused(0..self.usable);
            }
            trunk = next;
        }
        Ok(())
    }

    fn read(&mut self, number: usize) -> io::Result<()> {
        match self.seen.get_mut(number.wrapping_sub(1)) {
            Some(seen @ false) => (*seen, self.number) = (true, number),
            _ => return Err(damaged(number)),
        }
        self.file.seek(SeekFrom::Start(self.offset(0)))?;
        self.file.read_exact(&mut self.page)
    }

    /// Notes an unused stretch of the page. `None` if the page has no such stretch.
    fn unused(&mut self, stretch: Range<usize>) -> Option<()> {
        if *self.page[..self.usable].get(stretch.clone())? != self.zeros[..stretch.len()] {
            self.found.push(self.offset(stretch.start)..self.offset(stretch.end));
        }
        Some(())
    }

    fn offset(&self, within: usize) -> u64 {
        (self.number as u64 - 1) * self.page.len() as u64 + within as u64
    }
}

/// A big-endian integer of `width` bytes.
fn integer(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// Reads SQLite's variable-length integer: seven bits a byte, and all eight of a ninth.
fn varint(bytes: &[u8], at: &mut usize) -> Option<u64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.get(*at)?;
        (value, *at) = (value << 7 | u64::from(byte & 0x7f), *at + 1);
        if byte < 0x80 {
            return Some(value);
        }
    }
    *at += 1;
    Some(value << 8 | u64::from(*bytes.get(*at - 1)?))
}

fn damaged(page: usize) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("page {page} of the file is damaged"))
}
