package kerasnlu;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Pads a query, runs a network on it and gathers each word's scores. Threads take turns. */
final class Scorer {
  private static final int PADDING = -1;

  // Resizing a network takes about as long as a compact one does to run, and each network packs
  // its own copy of the weights. So a compact model gets one for each of a few lengths, beside the
  // one that is resized. Padding doesn't change the scores.
  private static final int COMPACT_BYTES = 2_000_000;
  private static final int[] COMPACT_LENGTHS = {8, 12, 16, 24, 32};

  private final int intentCount;
  private final int tagCount;
  private final int matchWidth;
  private final int[] fixedLengths;

  /** One for each fixed length, then the resized one. Empty once closed. */
  private final List<Network> networks = new ArrayList<>();

  Scorer(Bundle bundle, ByteBuffer model, Network.Factory factory) throws ModelException {
    intentCount = Math.max(bundle.labels.intents.size(), 1);
    tagCount = bundle.labels.tagCount;
    matchWidth = 2 * Math.max(bundle.labels.listNames.size(), 1);
    fixedLengths = model.capacity() <= COMPACT_BYTES ? COMPACT_LENGTHS : new int[0];
    // A first run shows any fault now, and spares the first parse the cost of setting up.
    Query empty = new Query(bundle.tokenizer.read(""), bundle.lists);
    try {
      for (int index = 0; index <= fixedLengths.length; index++) {
        networks.add(factory.open(model));
        run(index, empty);
      }
    } catch (RuntimeException e) {
      close();
      throw new ModelException(
          "LiteRT can't run this model (" + e.getMessage() + "); use a newer LiteRT", e);
    }
  }

  synchronized Scores score(Query query) {
    if (networks.isEmpty()) {
      throw new IllegalStateException("this model has been closed; open it again");
    }
    int pieces = query.utterance.pieceIds.length;
    int index = 0;
    while (index < fixedLengths.length && fixedLengths[index] < pieces) {
      index++;
    }
    return run(index, query);
  }

  synchronized void close() {
    networks.forEach(Network::close);
    networks.clear();
  }

  private Scores run(int index, Query query) {
    Utterance utterance = query.utterance;
    int length = index < fixedLengths.length ? fixedLengths[index] : utterance.pieceIds.length;
    int[] pieceIds = Arrays.copyOf(utterance.pieceIds, length);
    Arrays.fill(pieceIds, utterance.pieceIds.length, length, PADDING);
    float[] intents = new float[intentCount];
    float[] tags = new float[length * tagCount];
    float[] inScope = new float[1];
    networks.get(index).run(pieceIds, listMatches(query, length), intents, tags, inScope);

    float[][] wordTags = new float[utterance.words.size()][];
    for (int word = 0; word < wordTags.length; word++) {
      int row = utterance.firstPieces[word] * tagCount;
      wordTags[word] = Arrays.copyOfRange(tags, row, row + tagCount);
    }
    return new Scores(intents, wordTags, inScope[0]);
  }

  /** List k has column 2k for a word that begins an entry, and 2k + 1 for a later word. */
  private float[] listMatches(Query query, int length) {
    float[] rows = new float[length * matchWidth];
    for (Span match : query.matches) {
      float strength = Entries.strength(query.utterance.phrase(match));
      for (int word = match.start; word < match.end; word++) {
        int column = 2 * match.label + (word == match.start ? 0 : 1);
        rows[query.utterance.firstPieces[word] * matchWidth + column] = strength;
      }
    }
    return rows;
  }
}
