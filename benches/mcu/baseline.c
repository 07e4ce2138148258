/*
 * Each case in plain C, in the ways that are known to be quickest. `run` compiles this with three
 * sets of options, tries every variant that can draw a case, and reports the best.
 *
 * Sprites are trimmed tightly, and the run-length ones are given ready turned and mirrored.
 */

#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

void *memcpy(void *to, const void *from, size_t len);
void *memset(void *to, int value, size_t len);

struct {
    uint8_t *pixels;
    int stride, w, h;
} screen;

/* The table for recolouring. Its first entry is the colour of a silhouette. */
uint8_t color_map[256];

/*
 * The box round a cell's opaque pixels, of which index 0 is clear. In `runs`, each row is a list of
 * signed counts that ends in 0. Pixels follow a positive count, and a negative one is a gap.
 */
struct sprite {
    const uint8_t *pixels;
    int w, h, left, top, cell_w;
    const int8_t *runs[2]; /* As it is, and mirrored. */
};

enum paint { COPY, RECOLOR, SILHOUETTE };

INLINE int least(int a, int b) { return a < b ? a : b; }
INLINE int most(int a, int b) { return a > b ? a : b; }

INLINE uint8_t painted(enum paint paint, uint8_t pixel, uint8_t color)
{
    return paint == COPY ? pixel : paint == RECOLOR ? color_map[pixel] : color;
}

INLINE int left_of(const struct sprite *sprite, int flip)
{
    return flip ? sprite->cell_w - sprite->w - sprite->left : sprite->left;
}

enum rows { KEYED, SOLID, SOLID_BY_MEMCPY };

/* Draws dense pixels, clipped on every side. */
INLINE void draw_rows(const struct sprite *sprite, int x, int y, int flip, enum rows rows, enum paint paint)
{
    x += left_of(sprite, flip);
    y += sprite->top;
    int cut_left = most(0, -x), cut_top = most(0, -y);
    int w = least(sprite->w, screen.w - x) - cut_left, h = least(sprite->h, screen.h - y) - cut_top;
    if (w <= 0 || h <= 0)
        return;
    int stride = screen.stride, source_stride = sprite->w;
    uint8_t color = color_map[0];
    uint8_t *restrict to = screen.pixels + (y + cut_top) * stride + x + cut_left;
    const uint8_t *restrict from = sprite->pixels + cut_top * source_stride;
    if (rows == KEYED && flip) {
        for (from += source_stride - 1 - cut_left; h--; from += source_stride, to += stride)
            for (int i = 0; i < w; i++)
                if (from[-i])
                    to[i] = painted(paint, from[-i], color);
        return;
    }
    for (from += cut_left; h--; from += source_stride, to += stride) {
        if (rows == SOLID_BY_MEMCPY)
            memcpy(to, from, w);
        else
            for (int i = 0; i < w; i++)
                if (rows == SOLID || from[i])
                    to[i] = painted(paint, from[i], color);
    }
}

void keyed_loop(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, KEYED, COPY); }
void recolor_loop(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, KEYED, RECOLOR); }
void silhouette_loop(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, KEYED, SILHOUETTE); }
void opaque_loop(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, SOLID, COPY); }
void opaque_memcpy(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, SOLID_BY_MEMCPY, COPY); }
void opaque_recolor(const struct sprite *s, int x, int y, int flip) { draw_rows(s, x, y, flip, SOLID, RECOLOR); }

/* Counting down saves a Cortex-M0+ a register and a comparison. Words suit a Cortex-M4. */
enum loop { UPWARD, DOWNWARD, WORDS };

INLINE void draw_run(uint8_t *restrict to, const uint8_t *restrict from, int len, enum loop loop,
                     enum paint paint, uint8_t color)
{
    if (loop == UPWARD) {
        do
            *to++ = painted(paint, *from++, color);
        while (--len);
    } else if (loop == DOWNWARD) {
        do {
            len--;
            to[len] = painted(paint, from[len], color);
        } while (len);
    } else {
        for (; len >= 4; len -= 4, to += 4, from += 4)
            __builtin_memcpy(to, from, 4);
        if (len & 2) {
            __builtin_memcpy(to, from, 2);
            to += 2, from += 2;
        }
        if (len & 1)
            *to = *from;
    }
}

/* Draws runs. If `cuts`, each is clipped at the sides; if not, a sprite there goes to a loop. */
INLINE void draw_runs(const struct sprite *sprite, int x, int y, int flip, enum loop loop, enum paint paint, int cuts)
{
    if (!cuts && (x < 0 || x + sprite->cell_w > screen.w)) {
        (paint == COPY ? keyed_loop : paint == RECOLOR ? recolor_loop : silhouette_loop)(sprite, x, y, flip);
        return;
    }
    x += left_of(sprite, flip);
    y += sprite->top;
    const int8_t *restrict from = sprite->runs[flip];
    int rows = least(sprite->h, screen.h - y), stride = screen.stride, w = screen.w;
    uint8_t color = paint == SILHOUETTE ? color_map[0] : 0;
    for (; y < 0 && rows > 0; y++, rows--)
        for (int count; (count = *from++);)
            from += most(count, 0);

    for (uint8_t *row = screen.pixels + y * stride + x; rows-- > 0; row += stride) {
        uint8_t *restrict to = row;
        for (int count; (count = *from++);) {
            /* Without the hint, GCC moves the gap out of line, which costs two jumps. */
            if (__builtin_expect_with_probability(count < 0, 1, 0.7)) {
                to -= count;
            } else if (cuts) {
                int start = x + (to - row), cut = most(0, -start), len = least(count, w - start) - cut;
                if (len > 0)
                    draw_run(to + cut, (const uint8_t *)from + cut, len, loop, paint, color);
                to += count, from += count;
            } else if (loop == UPWARD) {
                do
                    *to++ = painted(paint, *from++, color);
                while (--count);
            } else if (loop == WORDS) {
                for (; count >= 4; count -= 4, to += 4, from += 4)
                    __builtin_memcpy(to, from, 4);
                if (count & 2) {
                    __builtin_memcpy(to, from, 2);
                    to += 2, from += 2;
                }
                if (count & 1)
                    *to++ = *from++;
            } else {
                draw_run(to, (const uint8_t *)from, count, loop, paint, color);
                to += count, from += count;
            }
        }
    }
}

#define RUNS(name, loop, paint, cuts) \
    void name(const struct sprite *s, int x, int y, int flip) { draw_runs(s, x, y, flip, loop, paint, cuts); }

RUNS(runs_upward, UPWARD, COPY, 0)
RUNS(runs_downward, DOWNWARD, COPY, 0)
RUNS(runs_words, WORDS, COPY, 0)
RUNS(cut_upward, UPWARD, COPY, 1)
RUNS(cut_downward, DOWNWARD, COPY, 1)
RUNS(cut_words, WORDS, COPY, 1)
RUNS(recolor_upward, UPWARD, RECOLOR, 0)
RUNS(recolor_downward, DOWNWARD, RECOLOR, 0)
RUNS(silhouette_upward, UPWARD, SILHOUETTE, 0)
RUNS(silhouette_downward, DOWNWARD, SILHOUETTE, 0)

INLINE void fill(int x, int y, int w, int h, int color, int by_memset)
{
    int left = most(x, 0), top = most(y, 0), stride = screen.stride;
    w = least(x + w, screen.w) - left, h = least(y + h, screen.h) - top;
    for (uint8_t *to = screen.pixels + top * stride + left; w > 0 && h-- > 0; to += stride) {
        if (by_memset)
            memset(to, color, w);
        else
            for (int i = 0; i < w; i++)
                to[i] = color;
    }
}

void fill_loop(int x, int y, int w, int h, int color) { fill(x, y, w, h, color, 0); }
void fill_memset(int x, int y, int w, int h, int color) { fill(x, y, w, h, color, 1); }

void expand(const uint8_t *restrict indices, uint16_t *restrict to, int len, const uint16_t *restrict colors)
{
    for (int i = 0; i < len; i++)
        to[i] = colors[indices[i]];
}

#ifdef __riscv
/* Debian has no C library for this target. These do as newlib's do: words wherever they can. */
typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *target, const void *source, size_t len)
{
    uint8_t *to = target;
    const uint8_t *from = source;
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0)
        for (; len >= 4; len -= 4, to += 4, from += 4)
            *(word *)to = *(const word *)from;
    while (len--)
        *to++ = *from++;
    return target;
}

void *memset(void *target, int value, size_t len)
{
    uint8_t *to = target, *end = to + len;
    while (to != end && (uintptr_t)to % 4)
        *to++ = value;
    for (word four = (uint8_t)value * 0x01010101u; end - to >= 4; to += 4)
        *(word *)to = four;
    while (to != end)
        *to++ = value;
    return target;
}
#endif
