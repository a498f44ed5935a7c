package kerasnlu.internal.parsing;

/** A word's part in the conversation, in the order of the network's output {@code cues}. */
public enum Cue {
  PLAIN,
  /** Stands between two requests, as "and then" does. */
  JOINS,
  /** The first word of a request that follows another. */
  BEGINS,
  /** In a condition, an exception or a time that the intent has no slot for. */
  UNREAD,
  /** Taken back, as "five, I mean" is in "five, I mean six minutes". */
  RETRACTED,
  /** In an utterance that gives values and asks for no action, such as "the porch as well". */
  ANSWER,
  /** In an utterance that declines to answer, such as "never mind". */
  DISMISSAL
}
