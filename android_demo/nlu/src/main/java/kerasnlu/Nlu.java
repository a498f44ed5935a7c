package kerasnlu;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A keras_nlu model, which finds the intent and slots of an utterance as the Python runtime does.
 *
 * <pre>{@code
 * try (Nlu nlu = Nlu.open(new File("nlu.tflite"), LiteRtNetwork::new)) {
 *   nlu.setList("contact", Arrays.asList("Noor", "Dr Okafor"));
 *   Result result = nlu.parse("ring Noor");
 * }
 * }</pre>
 *
 * <p>Several threads can share one instance; they take turns at the network.
 */
public final class Nlu implements AutoCloseable {
  private final Bundle bundle;
  private final Parser parser;
  private final Scorer scorer;
  private volatile Lists lists;

  private Nlu(Bundle bundle, ByteBuffer model, Network.Factory networks) throws ModelException {
    this.bundle = bundle;
    lists = bundle.lists;
    parser = new Parser(bundle);
    scorer = new Scorer(bundle, model, networks);
  }

  /**
   * Maps a {@code .tflite} file into memory and opens it. Keep this off an app's main thread.
   *
   * @throws ModelException if the file is not a model that this library can run
   */
  public static Nlu open(File model, Network.Factory networks) throws IOException {
    try (FileChannel channel = new FileInputStream(model).getChannel()) {
      return open(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()), networks);
    }
  }

  /**
   * Opens the remaining bytes of a buffer. A mapped or direct one is used in place, so it must not
   * change afterwards.
   *
   * @throws ModelException if the bytes are not a model that this library can run
   */
  public static Nlu open(ByteBuffer model, Network.Factory networks) throws ModelException {
    requireNonNull(networks, "networks");
    ByteBuffer direct = model.slice();
    if (!direct.isDirect()) {
      direct = ByteBuffer.allocateDirect(direct.remaining()).put(direct);
      direct.rewind();
    }
    return new Nlu(ModelFile.read(direct), direct.order(ByteOrder.nativeOrder()), networks);
  }

  /** The names of the intents. A model that has only slots has none. */
  public List<String> intents() {
    return bundle.labels.intents;
  }

  /** The names of the slots. Each has a list of the same name. */
  public List<String> slots() {
    return bundle.labels.listNames;
  }

  /** The {@link Result#inScope} score below which an utterance is rejected by default. */
  public double threshold() {
    return bundle.threshold;
  }

  /** Finds the intent and slots of {@code text}, with the default options. */
  public Result parse(String text) {
    return parse(text, ParseOptions.DEFAULT);
  }

  /**
   * Finds the intent and slots of {@code text}.
   *
   * @throws IllegalArgumentException if the options name an intent that the model lacks
   * @throws IllegalStateException if the model has been closed
   */
  public Result parse(String text, ParseOptions options) {
    if (options.intents != null) {
      for (String intent : options.intents) {
        indexOf(intent, intents(), "intent");
      }
    }
    Query query = new Query(bundle.tokenizer.read(requireNonNull(text, "text")), lists);
    return parser.parse(query, scorer.score(query), options);
  }

  /**
   * Replaces the list of the slot {@code name}, at once and with no training. The list stays open
   * or closed, as it was.
   *
   * @throws IllegalArgumentException if the model has no such slot
   */
  public void setList(String name, Collection<String> values) {
    setList(name, withoutSynonyms(values));
  }

  /** Replaces a list. A {@code closed} one lets its slot take no other value. */
  public void setList(String name, Collection<String> values, boolean closed) {
    setList(name, withoutSynonyms(values), closed);
  }

  /** Replaces a list with canonical values, each mapped to its synonyms. */
  public synchronized void setList(String name, Map<String, ? extends Collection<String>> values) {
    setList(name, values, lists.get(indexOf(name, slots(), "list")).closed);
  }

  /** Replaces a list with values and their synonyms, and says whether it is closed. */
  public synchronized void setList(
      String name, Map<String, ? extends Collection<String>> values, boolean closed) {
    int index = indexOf(name, slots(), "list");
    lists = lists.with(index, lists.get(index).with(values, closed, bundle.characters));
  }

  /** Frees the network, once any parse that is using it has finished. */
  @Override
  public void close() {
    scorer.close();
  }

  private static int indexOf(String name, List<String> names, String kind) {
    int index = names.indexOf(name);
    if (index < 0) {
      String known = names.isEmpty() ? "none" : String.join(", ", names);
      throw new IllegalArgumentException(
          "there is no " + kind + " \"" + name + "\"; this model has: " + known);
    }
    return index;
  }

  private static Map<String, List<String>> withoutSynonyms(Collection<String> values) {
    Map<String, List<String>> synonyms = new LinkedHashMap<>();
    for (String value : values) {
      synonyms.put(value, Collections.emptyList());
    }
    return synonyms;
  }
}
