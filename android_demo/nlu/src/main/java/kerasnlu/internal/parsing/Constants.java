package kerasnlu.internal.parsing;

import kerasnlu.internal.Json;
import org.json.JSONException;
import org.json.JSONObject;

/** The parser's numbers. Scores are in nats. */
public final class Constants {
  /** The least that a probability counts as. */
  public static final double TINY = 1e-30;

  /** A word has a tag or a cue whose probability is above this. */
  public static final double LIKELY = 0.5;

  public static final double SURE = 0.9;

  /** What the confidence is multiplied by when the end of a text, which may undo it, is unread. */
  public static final double TRUNCATED_FACTOR = 0.25;

  /** How many times likelier an intent becomes when the caller names it among the intents. */
  public static final double CONTEXT_ODDS = 5;

  /** How much likelier each word of a listed entry of full strength is to be in the slot. */
  public final double forSlot;

  /** How much less likely the slot is to have other bounds than such an entry's. */
  public final double forBounds;

  /** What each word pays for a slot that the intent never had in training. */
  public final double unseenPenalty;

  /** The same, where the caller's choice of intents overruled the network's. */
  public final double overruledPenalty;

  /** What the confidence is multiplied by when some words are unread, refused or unresolved. */
  public final double unlistedFactor;

  /** The most by which a word's chance of any slot may raise that of the intent's own slots. */
  public final double maxOwnLift;

  /** After a joiner, the share of a repeating slot's inside tag that also counts as its first. */
  public final double nextItem;

  Constants(JSONObject stated) throws JSONException {
    forSlot = Json.number(stated, "for_slot", 0, 40);
    forBounds = Json.number(stated, "for_bounds", 0, 40);
    unseenPenalty = Json.number(stated, "unseen_penalty", 0, 300);
    overruledPenalty = Json.number(stated, "overruled_penalty", 0, 300);
    unlistedFactor = Json.number(stated, "unlisted_factor", 0, 1);
    maxOwnLift = Json.number(stated, "max_own_lift", 1, 100);
    nextItem = Json.number(stated, "next_item", 0, 1);
  }
}
