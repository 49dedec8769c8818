/* What the recording copy of a C or C++ program calls. It includes nothing, so it takes no name from the program. */
#ifndef GABARITO_RECORDER_H
#define GABARITO_RECORDER_H

#ifdef __cplusplus
#define GABARITO_AUTO auto
extern "C" {
#else
#define GABARITO_AUTO __auto_type
#endif

/* The mutants that this run tries, by their numbers. */
extern char gabarito_chosen[];
extern long long gabarito_steps, gabarito_max_steps;

void gabarito_step(int site);
void gabarito_at(int site);
int gabarito_enter(void);
void gabarito_leave(const int *caller);
void gabarito_end(int site);

void gabarito_before(void);
void gabarito_printed(int site);
/* `result` is how many values were read, or -1 at the end of the input. */
void gabarito_read(int site, int result);

/* Takes a number both ways, since neither type holds every value of the other. */
void gabarito_value(int site, double real, long long whole);
int gabarito_truth(int site, int holds);

void gabarito_fill(int site, void *memory, __SIZE_TYPE__ size);
void *gabarito_malloc(int site, __SIZE_TYPE__ size);
void gabarito_use(int site, const void *memory, __SIZE_TYPE__ size);
void gabarito_fits(int site, const void *text, __SIZE_TYPE__ size);
long long gabarito_index(int site, long long index, long long length);

#ifdef __cplusplus
}

template <class Stream> Stream &gabarito_stream_read(int site, Stream &stream) {
    gabarito_read(site, !stream.fail() ? 1 : stream.eof() ? -1 : 0);
    return stream;
}

template <class Stream> Stream &gabarito_stream_printed(int site, Stream &stream) {
    gabarito_printed(site);
    return stream;
}
#endif

#endif
