package kerasnlu.host;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;

/** Keeps LiteRT's start-up notices, which no setting turns off, away from stderr. */
final class NativeLogs {
  private static final int STDERR = 2;
  private static final int WRITE_ONLY = 1;

  private interface Posix extends Library {
    Posix C = Native.load(Platform.C_LIBRARY_NAME, Posix.class);

    int open(String path, int flags);

    int dup(int descriptor);

    int dup2(int from, int to);

    int close(int descriptor);
  }

  private NativeLogs() {}

  /** Discards stderr, until the returned action is run. */
  static Runnable hide() {
    int saved = Posix.C.dup(STDERR);
    moveToStderr(Posix.C.open("/dev/null", WRITE_ONLY));
    return () -> moveToStderr(saved);
  }

  private static void moveToStderr(int descriptor) {
    Posix.C.dup2(descriptor, STDERR);
    Posix.C.close(descriptor);
  }
}
