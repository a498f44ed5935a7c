package kerasnlu;

import static java.util.Collections.emptyList;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** From the network's scores to a result. */
final class Parser {
  // What each word pays, in nats, for a slot that the intent never had in training. It is ruled
  // out when the filter overrules the network, which tagged the words for another intent.
  private static final float UNSEEN_PENALTY = 3;
  private static final float OVERRULED_PENALTY = 200;

  private final Bundle bundle;
  private final Decoder decoder;
  private final SlotFiller filler;

  Parser(Bundle bundle) {
    this.bundle = bundle;
    decoder = new Decoder(bundle.transitions, bundle.argmax);
    filler = new SlotFiller(bundle);
  }

  Result parse(Query query, Scores scores, ParseOptions options) {
    Utterance utterance = query.utterance;
    if (utterance.words.isEmpty()) {
      return new Result(utterance, null, 0, 0, emptyList(), emptyList());
    }
    List<RankedIntent> all = rank(scores.intents);
    List<RankedIntent> ranking = options.intents == null ? all : among(all, options.intents);
    if (scores.inScope < (options.threshold == null ? bundle.threshold : options.threshold)) {
      return new Result(utterance, null, 0, scores.inScope, emptyList(), ranking);
    }

    // A model of slots alone has one output with no name.
    RankedIntent intent = ranking.isEmpty() ? new RankedIntent(null, 1) : ranking.get(0);
    int index = intent.name == null ? 0 : bundle.labels.intents.indexOf(intent.name);
    BitSet expected = bundle.labels.intentSlots[index];
    boolean overruled = intent.name != null && !intent.name.equals(all.get(0).name);
    filler.favourListed(query, scores.tags);
    Tagging tagging =
        decoder.decode(scores.tags, expected, overruled ? OVERRULED_PENALTY : UNSEEN_PENALTY);
    List<Slot> slots = filler.fill(query, tagging, options);
    double confidence = bundle.parseCalibration.apply(intent.probability * tagging.probability());
    return new Result(utterance, intent.name, confidence, scores.inScope, slots, ranking);
  }

  private List<RankedIntent> rank(float[] probabilities) {
    List<String> names = bundle.labels.intents;
    List<RankedIntent> ranking = new ArrayList<>(names.size());
    for (int intent = 0; intent < names.size(); intent++) {
      ranking.add(new RankedIntent(names.get(intent), probabilities[intent]));
    }
    ranking.sort((one, other) -> Double.compare(other.probability, one.probability));
    return ranking;
  }

  /** The allowed intents, with probabilities that sum to one even if all of them were zero. */
  private static List<RankedIntent> among(List<RankedIntent> ranking, Set<String> allowed) {
    List<RankedIntent> kept = new ArrayList<>(ranking);
    kept.removeIf(intent -> !allowed.contains(intent.name));
    kept.replaceAll(intent -> new RankedIntent(intent.name, intent.probability + 1e-30));
    double total = kept.stream().mapToDouble(intent -> intent.probability).sum();
    kept.replaceAll(intent -> new RankedIntent(intent.name, intent.probability / total));
    return kept;
  }
}
