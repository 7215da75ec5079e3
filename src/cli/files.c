/* Whole files in and out. */
#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_CAPACITY = 1 << 16, LARGEST_READ = INT32_MAX };

/* Contents are always a mapping, of one byte at least. */
static size_t mapped_size(size_t size)
{
    return size ? size : 1;
}

static bool read_stream(int descriptor, struct wavec_input *input)
{
    size_t size = 0, capacity = PIPE_CAPACITY;
    char *data = mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED)
        return false;
    for (ssize_t count; (count = read(descriptor, data + size, capacity - size)) != 0;) {
        size += (size_t)count;
        if (count > 0 && size > LARGEST_READ) {
            errno = EFBIG;
            count = -1;
        }
        bool is_full = count > 0 && size == capacity;
        char *grown = is_full ? mremap(data, size, 2 * size, MREMAP_MAYMOVE) : data;
        if (count < 0 || grown == MAP_FAILED) {
            munmap(data, capacity);
            return false;
        }
        data = grown;
        capacity *= is_full ? 2 : 1;
    }
    input->data = mremap(data, capacity, mapped_size(size), 0);
    input->size = size;
    return true;
}

/* Mapping a file spares a page fault and a copy for each page. */
bool cli_read_descriptor(int descriptor, struct wavec_input *input)
{
    struct stat status;
    if (descriptor == STDIN_FILENO || fstat(descriptor, &status) != 0 || status.st_size == 0)
        return read_stream(descriptor, input);
    /* A larger one is refused, or is a library of which only the GPU code is read. */
    int flags = MAP_PRIVATE | (status.st_size <= LARGEST_READ ? MAP_POPULATE : 0);
    void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, flags, descriptor, 0);
    if (data == MAP_FAILED)
        return read_stream(descriptor, input);
    input->data = data;
    input->size = (size_t)status.st_size;
    return true;
}

bool cli_read_file(const char *path, struct wavec_input *input)
{
    bool is_stream = strcmp(path, "-") == 0;
    *input = (struct wavec_input){.name = is_stream ? "<stdin>" : path};
    int descriptor = is_stream ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    bool is_read = descriptor >= 0 && cli_read_descriptor(descriptor, input);
    if (!is_read)
        cli_error("cannot read '%s': %s", path, strerror(errno));
    if (!is_stream && descriptor >= 0)
        close(descriptor);
    return is_read;
}

void cli_release_file(struct wavec_input *input)
{
    if (input->data)
        munmap((void *)input->data, mapped_size(input->size));
    *input = (struct wavec_input){0};
}

static bool write_all(int descriptor, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0)
            return false;
        data += count;
        size -= (size_t)count;
    }
    return true;
}

static bool write_path(const char *path, int flags, const void *data, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (descriptor < 0)
        return false;
    bool is_written = write_all(descriptor, data, size);
    return close(descriptor) == 0 && is_written;
}

/* Renaming over a file makes ext4 start writing the new one to disk, which takes as long as a small
 * compile. An exchange is as atomic, and does not. */
static bool put_in_place(const char *temporary, const char *path)
{
    if (renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_EXCHANGE) == 0)
        return unlink(temporary) == 0;
    return rename(temporary, path) == 0;
}

static bool replace_file(const char *path, const void *data, size_t size)
{
    const char *slash = strrchr(path, '/');
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%.*s.wavec-%d.tmp", slash ? (int)(slash + 1 - path) : 0,
             path, gettid());
    if (write_path(temporary, O_CREAT | O_EXCL, data, size) && put_in_place(temporary, path))
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static bool write_file(const char *path, const void *data, size_t size)
{
    struct stat status;
    char resolved[PATH_MAX];
    if (strcmp(path, "-") == 0)
        return fflush(stdout) == 0 && write_all(STDOUT_FILENO, data, size);
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return replace_file(path, data, size);
    /* A rename would replace the link or the device itself. */
    if (realpath(path, resolved) && stat(resolved, &status) == 0 && S_ISREG(status.st_mode))
        return replace_file(resolved, data, size);
    return write_path(path, O_CREAT, data, size);
}

bool cli_write_file(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size) ||
           cli_error("cannot write '%s': %s", path, strerror(errno));
}
