package kerasnlu;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import kerasnlu.host.HostNetwork;
import org.junit.Before;
import org.junit.Test;

/** Each kind of file that can't be run gets one exception, which names the fix. */
public final class ModelFileTest {
  private static final String DAMAGED = "not a whole keras_nlu .tflite";

  private byte[] model;
  private byte[] network;

  @Before
  public void read() throws IOException {
    model = Fixtures.model();
    int firstName = new String(model, ISO_8859_1).indexOf("keras_nlu/manifest.json");
    network = Arrays.copyOf(model, firstName - 30); // the name follows a 30-byte header
  }

  @Test
  public void aFileThatIsCutShort() {
    for (int length : new int[] {0, 7, model.length / 2, model.length - 1}) {
      refused(DAMAGED, Arrays.copyOf(model, length));
    }
  }

  @Test
  public void oneWrongBitInTheNetworkOrTheAssets() {
    for (int place : new int[] {network.length / 2, (network.length + model.length) / 2}) {
      byte[] damaged = model.clone();
      damaged[place] ^= 1;
      refused(DAMAGED, damaged);
    }
  }

  @Test
  public void anotherToolsFile() throws IOException {
    refused(DAMAGED, network);
    refused(DAMAGED, withZip("labels.txt", "cat"));
    refused(DAMAGED, "nlu:\n- intent: greet\n".getBytes(UTF_8));
  }

  @Test
  public void aNewerFormat() throws IOException {
    byte[] newer = withZip("keras_nlu/manifest.json", "{\"format_version\": 99}");
    refused("version 99, and this library reads up to 2; upgrade", newer);
  }

  @Test
  public void aFeatureThatThisLibraryLacks() throws IOException {
    String manifest = "{\"format_version\": 2, \"features\": [\"telepathy\"]}";
    refused("lacks (telepathy); upgrade", withZip("keras_nlu/manifest.json", manifest));
  }

  @Test
  public void aTokenizerThatIsNotWordPiece() throws IOException {
    CRC32 crc = new CRC32();
    crc.update(network);
    String manifest = "{\"format_version\": 1, \"network_crc\": " + crc.getValue() + "}";
    byte[] other = withZip("keras_nlu/manifest.json", manifest, "keras_nlu/tokenizer.json", "{}");
    refused("distil", other);
  }

  @Test
  public void aNetworkThatLiteRtCannotRunIsClosedAgain() {
    AtomicInteger open = new AtomicInteger();
    class Failing implements Network {
      Failing(ByteBuffer model) {
        open.incrementAndGet();
      }

      @Override
      public void run(
          int[] ids, float[] lists, float[] intents, float[] tags, float[] inScope, float[] cues) {
        throw new IllegalArgumentException("no such operator");
      }

      @Override
      public void close() {
        open.decrementAndGet();
      }
    }
    refused("(no such operator); use a newer LiteRT", model, Failing::new);
    assertEquals(0, open.get());
  }

  @Test
  public void aLiteRtWithoutItsNativeLibrary() {
    Network.Factory unlinked =
        file -> {
          throw new UnsatisfiedLinkError("no libLiteRt.so");
        };
    refused("no libLiteRt.so); depend on com.google.ai.edge.litert:litert:", model, unlinked);
  }

  private byte[] withZip(String... namesAndTexts) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(network);
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (int index = 0; index < namesAndTexts.length; index += 2) {
        zip.putNextEntry(new ZipEntry(namesAndTexts[index]));
        zip.write(namesAndTexts[index + 1].getBytes(UTF_8));
      }
    }
    return file.toByteArray();
  }

  private static void refused(String expected, byte[] file) {
    refused(expected, file, HostNetwork::new);
  }

  private static void refused(String expected, byte[] file, Network.Factory networks) {
    String message =
        assertThrows(ModelException.class, () -> Nlu.open(ByteBuffer.wrap(file), networks))
            .getMessage();
    assertTrue(message, message.contains(expected));
  }
}
