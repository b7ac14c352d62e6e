/* What a game under the monkey needs of the system. */
#pragma once

#include "replay/monkey/protocol.h"

#include <stddef.h>

/* Makes a crash end the process with no dialog. If the game is `played`, this also takes its standard input and output for
 * messages, and greets the monkey. Returns whether it did. */
bool coir_monkey_connect(bool played);

/* From any thread. */
void coir_monkey_send(coir_monkey_kind kind, const void *content, size_t size);

/* Waits for a request. False if the monkey has gone. */
bool coir_monkey_receive(coir_monkey_header *header, uint8_t content[COIR_MONKEY_MAX_MESSAGE]);

void coir_monkey_describe_process(coir_monkey_ready *ready, bool may_fork);

/* Returns true in a copy of the process. The original returns when the copy has ended, and tells the monkey how. */
bool coir_monkey_fork(void);
