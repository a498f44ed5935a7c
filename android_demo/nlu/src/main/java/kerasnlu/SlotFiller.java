package kerasnlu;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import kerasnlu.Labels.SlotLabel;
import kerasnlu.values.Values;
import kerasnlu.values.Word;

/** What lists and types do to slots: before decoding, and to their values after it. */
final class SlotFiller {
  // In nats, for an entry of full strength: how much likelier each of its words is to be in the
  // slot, and how much less likely the slot is to have other bounds.
  private static final double FOR_SLOT = 14;
  private static final double FOR_BOUNDS = 4;

  private final Bundle bundle;

  SlotFiller(Bundle bundle) {
    this.bundle = bundle;
  }

  /** Raises the odds, in {@code tags}, that an entry which the user listed is exactly one slot. */
  void favourListed(Query query, float[][] tags) {
    boolean changed = false;
    for (Span match : query.matches) {
      String phrase = query.utterance.phrase(match);
      if (query.lists.get(match.label).listed.containsKey(phrase)
          && !bundle.commonWords.contains(phrase)) {
        for (int slot = 0; slot < bundle.labels.slots.length; slot++) {
          if (bundle.labels.slots[slot].list == match.label) {
            favour(tags, slot, match, Math.pow(Entries.strength(phrase), 1.5));
          }
        }
        changed = true;
      }
    }
    if (changed) {
      for (float[] word : tags) {
        normalize(word);
      }
    }
  }

  /** The slots with their values. One with a closed list shrinks to an entry, or is dropped. */
  List<Slot> fill(Query query, Tagging tagging, ParseOptions options) {
    Utterance utterance = query.utterance;
    List<Slot> slots = new ArrayList<>();
    for (Span tagged : tagging.slots()) {
      SlotLabel label = bundle.labels.slots[tagged.label];
      Entries entries = query.lists.get(label.list);
      Span span = entries.closed ? longestEntry(utterance, tagged, entries) : tagged;
      if (span == null) {
        continue;
      }
      List<Word> words = utterance.words.subList(span.start, span.end);
      Object value = entries.listed.get(Entries.phrase(words));
      String type = bundle.types.get(label.name);
      if (type != null) {
        value = typed(type, value, words, options);
      }
      int start = words.get(0).start;
      String text = utterance.text.substring(start, words.get(words.size() - 1).end);
      if (value == null) {
        value = bundle.characters.visible(text);
      }
      double confidence = bundle.slotCalibration.apply(tagging.probability(tagged));
      slots.add(new Slot(label, text, value, start, confidence));
    }
    return slots;
  }

  /** Resolves a list's canonical value if there is one ("max" as "100"), or else the words. */
  private Object typed(String type, Object listed, List<Word> words, ParseOptions options) {
    if (listed instanceof Number) {
      return listed;
    }
    List<Word> said = listed == null ? words : bundle.characters.words((String) listed);
    LocalDateTime now = options.now == null ? LocalDateTime.now() : options.now;
    Object resolved = Values.resolve(type, said, now, options.offset);
    return resolved == null ? listed : resolved;
  }

  private static Span longestEntry(Utterance utterance, Span slot, Entries entries) {
    for (int size = slot.end - slot.start; size > 0; size--) {
      for (int start = slot.start; start + size <= slot.end; start++) {
        Span part = new Span(slot.label, start, start + size);
        if (entries.listed.containsKey(utterance.phrase(part))) {
          return part;
        }
      }
    }
    return null;
  }

  private static void favour(float[][] tags, int slot, Span entry, double weight) {
    float forSlot = (float) Math.exp(FOR_SLOT * weight);
    float forBounds = (float) Math.exp(FOR_BOUNDS * weight);
    int begin = Labels.begin(slot);
    int inside = Labels.inside(slot);
    for (int word = entry.start; word < entry.end; word++) {
      tags[word][begin] *= forSlot;
      tags[word][inside] *= forSlot;
      tags[word][word == entry.start ? inside : begin] /= forBounds;
    }
    if (entry.end < tags.length) {
      tags[entry.end][inside] /= forBounds;
    }
  }

  private static void normalize(float[] weights) {
    double total = 0;
    for (float weight : weights) {
      total += weight;
    }
    for (int tag = 0; tag < weights.length; tag++) {
      weights[tag] /= (float) total;
    }
  }
}
