package kerasnlu.internal.parsing;

import java.util.Arrays;
import java.util.List;
import kerasnlu.internal.decoding.Decoder;
import kerasnlu.internal.decoding.Labels;
import kerasnlu.internal.text.Entries;
import kerasnlu.internal.text.Match;
import kerasnlu.internal.text.SlotPattern;
import kerasnlu.internal.text.Utterance;
import kerasnlu.internal.text.Word;

/** What lists and patterns say about the tags. */
public final class Evidence {
  private final Bundle bundle;

  public Evidence(Bundle bundle) {
    this.bundle = bundle;
  }

  /** The tags, with raised odds that a listed entry, or a pattern's match, is exactly one slot. */
  public float[][] favourMatches(Query query, List<Match> matches, float[][] tags) {
    float[][] raised = tags;
    for (Match match : matches) {
      Double weight = weight(query, match);
      if (weight == null || continuesText(tags[match.start])) {
        continue;
      }
      raised = raised == tags ? Decoder.copy(tags) : raised;
      for (int slot = 0; slot < bundle.labels.slots.length; slot++) {
        if (bundle.labels.slots[slot].list == match.list) {
          favour(raised, slot, match, weight);
        }
      }
    }
    if (raised != tags) {
      Arrays.stream(raised).forEach(Evidence::normalize);
    }
    return raised;
  }

  /** From 0 to 1, or null for a match that is only a hint to the network. */
  private Double weight(Query query, Match match) {
    Utterance utterance = query.utterance;
    float strength = Entries.strength(match.phrase);
    if (query.isListed(match)) {
      boolean common =
          bundle.commonWords.contains(match.phrase)
              || bundle.commonWords.contains(utterance.phrase(match.start, match.end));
      return common ? null : Math.pow(strength, 1.5);
    }
    SlotPattern given = bundle.patterns.get(bundle.labels.listNames.get(match.list));
    List<Word> words = utterance.words.subList(match.start, match.end);
    if (given != null && given.fits(utterance.text, words)) {
      return given.trust * Math.sqrt(strength);
    }
    return null;
  }

  /** A message may hold a name from a list, and stays whole. */
  private boolean continuesText(float[] word) {
    return bundle.textSlots.stream().anyMatch(slot -> word[Labels.inside(slot)] > 0.5);
  }

  private void favour(float[][] tags, int slot, Match entry, double weight) {
    float forSlot = (float) Math.exp(bundle.constants.forSlot * weight);
    float forBounds = (float) Math.exp(bundle.constants.forBounds * weight);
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
