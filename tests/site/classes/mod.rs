//! Classes: rosters, slips, lessons, and keeping pupils from those who should not see them.

mod lessons;
mod managing;
mod privacy;
mod slips;

const ROSTER: &str = "번호\t이름\n01\t김민수\n02\t이서연\n03\t박하늘";
