/* Preloaded into a program, this makes every file system act as some network mounts do.
 * SYNC_ERROR, LOCK_ERROR and MODE_ERROR give the numbers of the errors; without one, that call succeeds. */
#include <errno.h>
#include <stdlib.h>

static int answer(const char *variable) {
    const char *number = getenv(variable);
    if (!number) return 0;
    errno = atoi(number);
    return -1;
}

int fsync(int) { return answer("SYNC_ERROR"); }
int fdatasync(int) { return answer("SYNC_ERROR"); }
int flock(int, int) { return answer("LOCK_ERROR"); }
int chmod(const char *, unsigned) { return answer("MODE_ERROR"); }
int fchmod(int, unsigned) { return answer("MODE_ERROR"); }
