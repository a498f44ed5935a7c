package kerasnlu.host;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.util.Arrays;

/**
 * LiteRT's C API, from the library that the system property {@code kerasnlu.litert} names. These
 * are the signatures of ai-edge-litert 2.3 and 2.4 on a 64-bit machine; pass a size as a long.
 */
final class LiteRt {
  private static final NativeLibrary LIBRARY =
      NativeLibrary.getInstance(System.getProperty("kerasnlu.litert", "LiteRt"));

  static {
    Native.register(LiteRt.class, LIBRARY);
  }

  /** One for the process, shared by all networks. */
  static final Pointer ENVIRONMENT = get("LiteRtCreateEnvironment", 0, null);

  private LiteRt() {}

  /** Mapped directly, since every parse calls it. */
  static native int LiteRtRunCompiledModel(
      Pointer model, long signature, long inputs, Pointer input, long outputs, Pointer output);

  static void check(String function, int status) {
    if (status != 0) {
      throw new IllegalStateException(function + " failed with status " + status);
    }
  }

  static void call(String function, Object... arguments) {
    check(function, LIBRARY.getFunction(function).invokeInt(arguments));
  }

  /** Calls a function that returns its result through one more, last, parameter. */
  static Pointer get(String function, Object... arguments) {
    PointerByReference result = new PointerByReference();
    Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = result;
    call(function, all);
    return result.getValue();
  }

  /** Destroys an object, such as a "Model", unless it is null. */
  static void destroy(String kind, Pointer object) {
    if (object != null) {
      LIBRARY.getFunction("LiteRtDestroy" + kind).invokeVoid(new Object[] {object});
    }
  }
}
