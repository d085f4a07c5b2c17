//! Why some key data gives no key.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    /// It has fewer characters than its own lengths call for.
    CutShort,
    /// It has more.
    Overlong,
    /// A character that is not base64 interrupts it.
    StrayCharacter,
    /// Its first characters are missing or changed.
    HeadLost,
    /// It is of the right length, but OpenSSH cannot read its fields.
    Malformed,
    /// An ECDSA point is not on its curve.
    OffCurve,
    /// Its algorithm or curve has no SSH form.
    Unsupported,
}
