package kerasnlu;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toSet;
import static kerasnlu.internal.parsing.Constants.LIKELY;
import static kerasnlu.internal.parsing.Constants.TINY;

import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import kerasnlu.internal.conversation.Cues;
import kerasnlu.internal.conversation.Part;
import kerasnlu.internal.decoding.Crf;
import kerasnlu.internal.decoding.Labels;
import kerasnlu.internal.decoding.Lattice;
import kerasnlu.internal.decoding.LongNames;
import kerasnlu.internal.decoding.Lookup;
import kerasnlu.internal.decoding.Lookup.Reading;
import kerasnlu.internal.decoding.Path;
import kerasnlu.internal.decoding.Sounds;
import kerasnlu.internal.decoding.Span;
import kerasnlu.internal.decoding.TypedSpans;
import kerasnlu.internal.decoding.Unread;
import kerasnlu.internal.parsing.Bundle;
import kerasnlu.internal.parsing.Cue;
import kerasnlu.internal.text.Match;
import kerasnlu.internal.text.Utterance;

/** One utterance's search. Making one proposes the candidates, and {@link #decode} chooses. */
final class Decoder {
  /** What it is worth, in nats, to be exactly an entry of a list that allows nothing else. */
  private static final double FOR_CLOSED = 2;

  private static final double UNDECIDED_FACTOR = 0.45;

  private static final List<String> WHEN = Arrays.asList("time", "date", "period", "duration");

  final Lattice lattice;
  final Lookup lookup;
  final TypedSlots typed;
  final Sounds sounds;

  // What decode finds.
  Path path;
  final List<Slot> slots = new ArrayList<>();
  final List<Slot> unlisted = new ArrayList<>();
  final Unread unread;

  /** The product of the readings' factors. */
  double factor = 1;

  private boolean fits = true;
  private final Bundle bundle;
  private final Utterance utterance;
  private final double[][] raw;
  private final BitSet allowed;
  private final BitSet sounded = new BitSet();
  private final BitSet unfilled = new BitSet();
  private final BitSet retracted;
  private final BitSet conditions;

  /** The words in which lists have no say. */
  private final BitSet ignored = new BitSet();

  /**
   * @param cues null to heed none
   * @param allowed the slots that the intent had in training
   * @param penalty what each word pays, in nats, for being in another slot
   */
  Decoder(Bundle bundle, Part part, Cues cues, Temporal now, BitSet allowed, double penalty) {
    this.bundle = bundle;
    this.allowed = allowed;
    utterance = part.query.utterance;
    raw = part.scores.tags;
    retracted = cues == null ? new BitSet() : cues.wordsWith(Cue.RETRACTED);
    conditions = cues == null ? new BitSet() : cues.wordsWith(Cue.UNREAD);
    ignored.or(retracted);
    ignored.or(conditions);
    lookup = new Lookup(bundle, part.query);
    allowed.stream().filter(this::isSounded).forEach(sounded::set);
    unread = new Unread(lookup);
    typed = new TypedSlots(bundle, utterance, now);
    Map<Span, Double> weights = weightedMatches(part.query.matches);
    BitSet boundaries = part.query.boundaries(bundle);
    lattice = new Lattice(weighed(weights, penalty), bundle.slotCounts, boundaries);
    sounds = new Sounds(lattice, lookup);
    weights.forEach(
        (span, weight) -> {
          double forClosed = lookup.entries(span.slot).closed ? FOR_CLOSED : 0;
          lattice.propose(span, bundle.constants.forBounds * weight + forClosed);
        });
    if (bundle.typedBounds != null) {
      new TypedSpans(lattice, lookup, typed).propose(bundle.typedBounds, this::resolves);
    }
    if (bundle.phonetics != null) {
      LongNames.propose(lattice, bundle, utterance);
    }
  }

  /** Each match that counts as evidence, as each slot of its list, with its weight. */
  private Map<Span, Double> weightedMatches(List<Match> matches) {
    Map<Span, Double> weights = new LinkedHashMap<>();
    for (Match match : matches) {
      Double weight = lookup.weight(match);
      // A message may hold a name from a list, and stays whole.
      boolean inText =
          bundle.textSlots.stream()
              .anyMatch(slot -> raw[match.start][Labels.inside(slot)] > LIKELY);
      for (int slot = 0; slot < bundle.labels.slots.length; slot++) {
        boolean counts = weight != null && !inText && !ignored.get(match.start);
        if (counts && bundle.labels.slots[slot].list == match.list) {
          weights.put(new Span(match.start, match.end, slot), weight);
        }
      }
    }
    return weights;
  }

  /** The tags' probabilities, given the intent, the lists and the CRF. */
  private double[][] weighed(Map<Span, Double> weights, double penalty) {
    double[][] tags = new double[raw.length][bundle.labels.tagCount];
    for (int word = 0; word < tags.length; word++) {
      for (int tag = 0; tag < tags[word].length; tag++) {
        tags[word][tag] = raw[word][tag] > TINY ? raw[word][tag] : TINY; // also in place of a NaN
      }
      if (!bundle.argmax) {
        favourOwnSlots(tags[word], Math.exp(-penalty));
      }
      for (int slot = 0; word > 0 && slot < bundle.labels.slots.length; slot++) {
        if (bundle.slotCounts.mayBeginAgain(slot, utterance.folded.get(word - 1))) {
          double inside = tags[word][Labels.inside(slot)];
          tags[word][Labels.begin(slot)] += bundle.constants.nextItem * inside;
        }
      }
    }
    for (Span span : weights.keySet()) {
      double nats = bundle.constants.forSlot - bundle.constants.forBounds / (span.end - span.start);
      double lift = Math.exp(weights.get(span) * nats);
      for (int word = span.start; word < span.end; word++) {
        tags[word][Labels.begin(span.slot)] *= lift;
        tags[word][Labels.inside(span.slot)] *= lift;
      }
    }
    for (int word : retracted.stream().toArray()) {
      Arrays.fill(tags[word], 1, tags[word].length, TINY * tags[word][0]);
    }
    tags = bundle.crf == null ? tags : bundle.crf.marginals(tags);
    for (double[] row : tags) {
      Crf.normalise(row);
      Arrays.setAll(row, tag -> Math.max(row[tag], TINY));
    }
    return tags;
  }

  private void favourOwnSlots(double[] tags, double unseen) {
    double any = 0;
    double own = TINY;
    for (int tag = 1; tag < tags.length; tag++) {
      any += tags[tag];
      own += allowed.get(Labels.slotOf(tag)) ? tags[tag] : 0;
    }
    double lift = Math.min(Math.max(any / own, 1), bundle.constants.maxOwnLift);
    for (int tag = 1; tag < tags.length; tag++) {
      tags[tag] *= allowed.get(Labels.slotOf(tag)) ? lift : unseen;
    }
  }

  private Path bestPath() {
    if (bundle.argmax) {
      return new Path(lattice.tags);
    }
    if (!sounded.isEmpty()) {
      sounds.propose(sounded, ignored);
    }
    lattice.chargeRepeats(utterance.folded);
    return new Path(lattice.scores, raw.length);
  }

  /** The text, with each entry that is chosen by its sound in the place of its words. */
  String repaired() {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (Span span : bestPath().spans.keySet()) {
      if (sounds.phrases.containsKey(span)) {
        text.append(utterance.text, done, utterance.words.get(span.start).start);
        text.append(sounds.phrases.get(span));
        done = utterance.words.get(span.end - 1).end;
      }
    }
    return text + utterance.text.substring(done);
  }

  /** Searches, and fills the slots. */
  Decoder decode() {
    path = bestPath();
    unread.held.or(retracted);
    unfilled.or(allowed);
    path.spans.keySet().forEach(span -> unfilled.clear(span.slot));
    path.spans.forEach(this::fill);
    resolveValues();
    conditions.stream().filter(word -> !unread.held.get(word)).forEach(unread.words::set);
    if (bundle.labels.slots.length > 0) {
      unread.addMissedWords(raw, lattice);
    }
    if (sounded.intersects(unfilled)) {
      boolean hasEntry = path.spans.keySet().stream().anyMatch(span -> isSounded(span.slot));
      unread.addMisheardWords(raw, hasEntry); // one may be the missing entry
    }
    return this;
  }

  /** Whether the intent never had the slot in training, or no example had two of it. */
  private boolean isNew(int slot) {
    long count = path.spans.keySet().stream().filter(span -> span.slot == slot).count();
    return (count > 1 && !bundle.slotCounts.repeats(slot)) || !allowed.get(slot);
  }

  private boolean isSounded(int slot) {
    return lookup.entries(slot).phonetic != null && bundle.typeOf(slot) == null;
  }

  /** Whether nothing is unread, refused, unresolved, or a time that the intent never had. */
  boolean isWhole() {
    return fits && unread.words.isEmpty() && slots.stream().allMatch(slot -> slot.resolved);
  }

  private void fill(Span span, double chance) {
    Reading reading =
        sounds.readings.containsKey(span) ? sounds.readings.get(span) : lookup.read(span);
    if (reading.value == null && isUndecided(span)) {
      reading = new Reading(reading.held, null, UNDECIDED_FACTOR, reading.fits);
    }
    double confidence = bundle.slotCalibration.apply(chance);
    unread.held.set(span.start, span.end);
    factor *= reading.factor;
    if (WHEN.contains(bundle.typeOf(span.slot)) && isNew(span.slot)) {
      fits = false; // a program that never had to read it would act without it
    }
    if (!reading.fits) {
      fits = false;
      unread.words.set(span.start, span.end);
      if (lookup.entries(span.slot).closed) {
        unlisted.add(slot(span, null, confidence));
        if (reading.value == null) {
          return;
        }
      }
      unread.words.clear(reading.held.start, reading.held.end);
      confidence *= bundle.constants.unlistedFactor;
    }
    slots.add(slot(reading.held, reading.value, confidence * reading.factor));
  }

  /** Whether words that are no entry may be a misheard one, or belong in another slot. */
  private boolean isUndecided(Span span) {
    return isSounded(span.slot)
        && (!allowed.get(span.slot)
            || sounds.undecided.contains(span)
            || LongNames.mayBeGarbled(lookup, span)
            || LongNames.mayBeATitle(lookup, span, unfilled));
  }

  private void resolveValues() {
    if (slots.stream().anyMatch(slot -> bundle.types.containsKey(slot.name))) {
      TypedSlots.Typed found = typed.resolve(slots, retracted);
      slots.clear();
      slots.addAll(found.slots);
      unread.held.or(found.used);
      found.unread.forEach(words -> unread.words.set(words[0], words[1]));
    }
    slots.replaceAll(slot -> slot.multiplied(bundle.multipliers.get(slot.role)));
    Set<String> types =
        allowed.stream().filter(bundle::isResolved).mapToObj(bundle::typeOf).collect(toSet());
    BitSet expected = new BitSet();
    for (int word = 0; word < raw.length; word++) {
      expected.set(word, raw[word][0] < LIKELY && !unread.held.get(word));
    }
    boolean hasTypes = IntStream.range(0, bundle.labels.slots.length).anyMatch(bundle::isResolved);
    if (hasTypes && !(types.isEmpty() && expected.isEmpty())) {
      unread.addMissedValues(typed.mentions(), types, expected);
    }
  }

  private boolean resolves(Span span) {
    return typed.resolve(singletonList(slot(span, null, 1)), new BitSet()).slots.get(0).resolved;
  }

  /** With no {@code value}, the slot has its text for one. */
  private Slot slot(Span span, Object value, double confidence) {
    String text = utterance.text(span.start, span.end);
    return new Slot(
        bundle.labels.slots[span.slot],
        text,
        value == null ? bundle.characters.visible(text) : value,
        utterance.words.get(span.start).start,
        confidence);
  }
}
