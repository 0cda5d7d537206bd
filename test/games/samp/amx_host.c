/* Runs a compiled script on the real AMX runtime, and passes the server's natives to amx.py.
 *
 * The runtime, with the float and string natives, is in the modules that come with the Pawn
 * compiler. Lines on stdin and stdout are a word and numbers; a string is a count and its cells.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int32_t cell;
typedef struct { char opaque[1024]; } AMX;
typedef struct { const char *name; void *function; } Native;

int amx_Init(AMX *, void *), amx_FloatInit(AMX *), amx_StringInit(AMX *);
int amx_NumNatives(AMX *, int *), amx_GetNative(AMX *, int, char *);
int amx_Register(AMX *, const Native *, int), amx_SetCallback(AMX *, void *);
int amx_Callback(AMX *, cell, cell *, cell *), amx_GetAddr(AMX *, cell, cell **);
int amx_FindPublic(AMX *, const char *, int *), amx_Exec(AMX *, cell *, int);
int amx_Push(AMX *, cell), amx_Allot(AMX *, int, cell *, cell **), amx_Release(AMX *, cell);

/* The string module wants a console, which no script here uses. */
int getch(void) { abort(); }
int kbhit(void) { abort(); }

static AMX amx;
static char names[256][64];

static cell number(void) {
  cell value;
  if (scanf("%d", &value) != 1) exit(0);
  return value;
}

static const char *word(void) {
  static char text[64];
  if (scanf("%63s", text) != 1) exit(0);
  return text;
}

static cell *address(void) {
  cell *cells;
  if (amx_GetAddr(&amx, number(), &cells)) exit(3);
  return cells;
}

static int is_the_runtimes(const char *name) {
  return !strncmp(name, "float", 5) || !strncmp(name, "str", 3);
}

static int native(AMX *self, cell index, cell *result, cell *params) {
  if (is_the_runtimes(names[index])) return amx_Callback(self, index, result, params);
  printf("native %s", names[index]);
  for (int i = 1; i <= params[0] / 4; i++) printf(" %d", params[i]);
  puts("");
  for (const char *order; strcmp(order = word(), "return");) {
    cell *cells = address();
    if (!strcmp(order, "write")) {
      for (cell count = number(); count--;) *cells++ = number();
    } else {
      do printf("%d ", *cells); while (!strcmp(order, "string") && *cells++);
      puts("");
    }
  }
  *result = number();
  return 0;
}

static void call(const char *name) {
  int index, missing = amx_FindPublic(&amx, name, &index);
  cell result = 0, text = 0, *cells;
  if (missing) exit(4);
  for (cell count = number(); count--;) { /* last argument first */
    if (strcmp(word(), "string")) {
      amx_Push(&amx, number());
      continue;
    }
    cell length = number();
    if (amx_Allot(&amx, length, &text, &cells)) exit(5);
    while (length--) *cells++ = number();
    amx_Push(&amx, text);
  }
  int error = amx_Exec(&amx, &result, index);
  if (text) amx_Release(&amx, text);
  printf("%s %d\n", error ? "error" : "done", error ? error : result);
}

int main(int argc, char **argv) {
  enum { MEMORY = 8 << 20 };
  void *program = calloc(1, MEMORY);
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file || !fread(program, 1, MEMORY, file) || amx_Init(&amx, program)) return 2;
  setvbuf(stdout, NULL, _IOLBF, 0);

  int count;
  amx_FloatInit(&amx);
  amx_StringInit(&amx);
  amx_NumNatives(&amx, &count);
  for (int i = 0; i < count; i++) {
    amx_GetNative(&amx, i, names[i]);
    if (!is_the_runtimes(names[i])) amx_Register(&amx, &(Native){names[i], abort}, 1);
  }
  amx_SetCallback(&amx, native);
  for (;;) call(word());
}
