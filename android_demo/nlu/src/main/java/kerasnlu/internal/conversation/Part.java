package kerasnlu.internal.conversation;

import kerasnlu.internal.parsing.Query;
import kerasnlu.internal.parsing.Scores;

/** A stretch of the text, scored alone. Its words' offsets are into the whole text. */
public final class Part {
  public final int start;
  public final int end;
  public final Query query;
  public final Scores scores;

  /** Null if the network gives none. */
  public final Cues cues;

  public Part(int start, int end, Query query, Scores scores) {
    this.start = start;
    this.end = end;
    this.query = query;
    this.scores = scores;
    cues = scores.cues == null ? null : new Cues(query, scores.cues);
  }

  public boolean hasWords() {
    return !query.utterance.words.isEmpty();
  }
}
