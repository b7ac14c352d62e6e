/* What is printed of a worker that is muted. */
#pragma once

/* From now on this process notes each message that Coir logs. While it is muted, it prints those that no process has logged
 * before, since they are about the edit. */
void coir_muted_log_follow(void);

/* In a worker: forgets the errors that were muted so far. */
void coir_muted_log_clear(void);

/* After a muted worker has died: prints the last of them, which say why. */
void coir_muted_log_print(void);
