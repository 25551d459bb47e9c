use glassmq_core::JmsError;
use glassmq_core::selector::SelectorError;

use super::PropertyType;

/// What is wrong with one field.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// A JSON pointer into the scene, such as `/consumers/0/redelivery/delay`. For an action it is `/on` or `/do`.
    pub path: String,
    pub mistake: Mistake,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// It is empty, or only space.
    Required,
    /// Another client, destination, policy or property has this name.
    Duplicate,
    TooLong {
        max: usize,
    },
    TooMany {
        max: usize,
    },
    OutOfRange {
        min: f64,
        max: f64,
    },
    /// It must be `queue://` or `topic://` and a name.
    NotADestination,
    /// A declared queue or topic is one plain name: no prefix, wildcard or comma.
    NotAPlainName,
    /// Only a queue can be browsed or purged.
    NeedsQueue,
    /// Only a transacted session can roll back.
    NeedsTransaction,
    /// A transacted session cannot recover.
    NeedsNoTransaction,
    Selector(SelectorError),
    /// The template gives `value`, which is not of the property's type.
    NotOfType {
        value: String,
        expected: PropertyType,
    },
    /// JMS refuses the property, with this exception.
    Refused(JmsError),
    /// No client or broker has this name.
    Unknown {
        name: String,
        nearest: Option<String>,
    },
    /// The named client is this one, or itself shares another's connection or session.
    CannotShare,
    /// The client is not of a kind that can do this.
    CannotDo,
    /// In a lesson: exactly one of these fields must be given.
    OneOf(&'static str),
    /// In a lesson: this field means something only beside one of these.
    OnlyWith(&'static str),
    /// The scene was written by a later release.
    NewerVersion {
        supported: u32,
    },
}
