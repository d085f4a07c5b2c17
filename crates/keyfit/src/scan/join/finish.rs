//! The end of the data, once there are as many digits as it calls for.

use super::{Joiner, Spaces};
use crate::key::Damage;
use crate::key::digits::{self, is_digit};
use crate::scan::ending::{self, Ending};
use crate::scan::fault::Fault;
use crate::scan::noise::Gap;
use crate::scan::shape::starts_with_label;

impl Joiner<'_> {
    /// Reads the padding, and checks that the data ends where its length says.
    pub(super) fn finish(&mut self) -> Result<Ending, Damage> {
        if self.spaces == Spaces::PlusAtLineEnds && !self.has_uneven_margin {
            return Err(Damage::CutShort);
        }
        if self.faults.has(Fault::UrlSafe) && self.has_standard_digit() {
            return Err(Damage::StrayCharacter);
        }
        let last = self.piece();
        let wanted = digits::padding_for(self.bytes.len());
        let digits_end = self.cursor.at;
        let padding = self.read_padding(wanted);
        let is_plainly_padded = padding == wanted && self.cursor.at == digits_end + padding;
        let has_spare_bits = digits::has_spare_bits(&self.digits);
        // Losing a digit of a length can leave a whole, shorter key. Its last digit then has the true key's last bits.
        if has_spare_bits && !is_plainly_padded {
            return Err(Damage::CutShort);
        }
        self.faults.add_if(Fault::Padding, padding != wanted || has_spare_bits);
        if padding > 0 && wanted > 0 {
            return Ok(ending::after_padding(self.cursor));
        }
        if last.digits.is_empty() && self.faults.has(Fault::PlusSigns) {
            return self.finish_at_plus();
        }
        if self.runs_on() {
            return Err(if last.before.separates() { Damage::CutShort } else { Damage::Overlong });
        }
        Ok(self.layout.ending(last, self.cursor, self.faults))
    }

    /// Ends data whose last digit is a space that stands for a plus sign.
    fn finish_at_plus(&mut self) -> Result<Ending, Damage> {
        // One space alone may only have separated the data from what follows.
        let only_separates = self.cursor.peek().is_some() || self.layout.could_be_prose();
        if self.owed_pluses == 0 && only_separates || self.gap.broken {
            return Err(Damage::CutShort);
        }
        self.cursor.at -=
            self.cursor.since(self.start).bytes().rev().take(self.owed_pluses).take_while(|byte| *byte == b' ').count();
        Ok(Ending::Word)
    }

    /// Whether more of a word touches the end of the data.
    fn runs_on(&self) -> bool {
        let gap = Gap::at(self.cursor);
        let next = self.after(gap);
        let is_word = match next.bytes() {
            [b'-', b'-', ..] | [] => false,
            [b'.' | b':', second, ..] => is_digit(*second),
            [first, ..] => is_digit(*first) || matches!(first, b'@' | b'_' | b'-'),
        };
        !gap.separates() && (is_word || gap.encoded.is_some()) && !starts_with_label(next.rest())
    }

    /// Takes the `=` after the data, across a gap only while `wanted` are missing, and counts them.
    fn read_padding(&mut self, wanted: usize) -> usize {
        let mut count = 0;
        loop {
            if let Some(gap) = Gap::soft_break(self.cursor)
                && (self.faults.has(Fault::QuotedPrintable) || self.after(gap).rest().starts_with("=3D"))
            {
                self.cursor = self.after(gap);
            }
            if self.cursor.rest().starts_with("=3D") {
                self.faults.add(Fault::QuotedPrintable);
                self.cursor = self.cursor.advanced(3);
                count += 1;
                continue;
            }
            let gap = Gap::at(self.cursor);
            let end = match gap.encoded {
                _ if gap.separates() && count >= wanted => return count,
                Some(b'=') => self.after(gap),
                None if self.after(gap).peek() == Some(b'=') => self.after(gap).advanced(1),
                _ => return count,
            };
            self.faults.merge(gap.faults);
            self.faults.add_if(Fault::Spaces, gap.spaced && gap.blanks > 0);
            self.cursor = end;
            count += 1;
        }
    }
}
