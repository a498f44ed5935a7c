package kerasnlu.internal.decoding;

import java.util.Collections;
import java.util.List;
import kerasnlu.internal.Json;
import org.json.JSONException;
import org.json.JSONObject;

/** What it costs, in nats, for a slot to occur again in one utterance. */
public final class SlotCounts {
  /** For each slot; 0 for one that repeats in training. */
  final double[] costs;

  /** The same, where a joiner comes between the two. */
  final double[] joinedCosts;

  /** Words that join the items of a list, such as "and". */
  final List<String> joiners;

  /** With no {@code fields}, every slot repeats for nothing. */
  public SlotCounts(JSONObject fields, int slots) throws JSONException {
    if (fields == null) {
      costs = joinedCosts = new double[slots];
      joiners = Collections.emptyList();
    } else {
      costs = Json.numbers(fields.getJSONArray("costs"), slots, 0, 300);
      joinedCosts = Json.numbers(fields.getJSONArray("joined_costs"), slots, 0, 300);
      joiners = Json.strings(fields.getJSONArray("joiners"));
    }
  }

  /** Whether the slot repeated in training, and the word joins the items of a list. */
  public boolean mayBeginAgain(int slot, String after) {
    return repeats(slot) && joiners.contains(after);
  }

  public boolean repeats(int slot) {
    return costs[slot] == 0;
  }
}
