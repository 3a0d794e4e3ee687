//! A question as the command line spells it.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use super::checksums::digest_of;
use super::{ClassifyQuestion, Ilp, Method, Question, Rows, Shard, SweepQuestion};

/// The length at which a folder's name is cut off, to end in a digest.
const LONGEST_NAME: usize = 120;

impl Question {
    /// Whether both ask the same, however their ranges are spelled.
    pub fn means(&self, other: &Self) -> bool {
        let (Self::Sweep(own), Self::Sweep(other)) = (self, other) else { return self == other };
        let collectives =
            |sweep: &SweepQuestion| sweep.selection.expand().ok().map(|all| all.collectives);
        (own.rows, own.ilp, own.compress, own.shard)
            == (other.rows, other.ilp, other.compress, other.shard)
            && (own.selection == other.selection || collectives(own) == collectives(other))
    }

    /// Names a folder under `runs/` after the question.
    pub fn default_folder(&self) -> PathBuf {
        let spelled = self.to_string();
        let name = spelled.replace(" --", "_").replace(" -", " minus").replace("..", "to");
        let name = name.replace(' ', "-").replace('/', "of");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-,".contains(c);
        let mut plain: String = name.chars().filter(|&c| is_plain(c)).take(LONGEST_NAME).collect();
        if plain != name {
            plain = format!("{plain}_{}", &digest_of(spelled.as_bytes())[..8]);
        }
        PathBuf::from("runs").join(plain)
    }
}

/// A question displays as its command line, without the flags that have their default value.
impl Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sweep(sweep) => sweep.fmt(out),
            Self::Classify(classify) => classify.fmt(out),
            Self::Prove => out.write_str("prove"),
        }
    }
}

impl Display for SweepQuestion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let selection = &self.selection;
        write!(out, "sweep --faces {} --sum {}", selection.faces, selection.sum)?;
        if selection.min_face != "0" {
            write!(out, " --min-face {}", selection.min_face)?;
        }
        if let Some(max_face) = &selection.max_face {
            write!(out, " --max-face {max_face}")?;
        }
        if self.rows == Rows::Unbeatable {
            write!(out, " --rows unbeatable")?;
        }
        if self.ilp != Self::DEFAULT_ILP {
            write!(out, " --ilp {}", self.ilp)?;
        }
        if self.compress {
            write!(out, " --compress")?;
        }
        if let Some(shard) = self.shard {
            write!(out, " --shard {shard}")?;
        }
        Ok(())
    }
}

impl Display for ClassifyQuestion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "classify --faces {}", self.faces)?;
        if self.min_face != 0 {
            write!(out, " --min-face {}", self.min_face)?;
        }
        if self.rows == Rows::None {
            write!(out, " --rows none")?;
        }
        Ok(())
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Auto => "auto",
            Self::List => "list",
            Self::Boxes => "boxes",
        })
    }
}

impl Display for Ilp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => out.write_str("all"),
            Self::Sample(dice) => dice.fmt(out),
        }
    }
}

impl FromStr for Ilp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "all" => Ok(Self::All),
            _ => text.parse().map(Self::Sample).map_err(|_| "give a number of dice, or `all`"),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((index, of)) = text.split_once('/')
            && let (Ok(index), Ok(of)) = (index.parse(), of.parse())
            && (Self { index, of }).is_valid()
        {
            return Ok(Self { index, of });
        }
        Err(format!("give I/K with 0 <= I < K <= {}, such as 0/16", Self::MAX))
    }
}
