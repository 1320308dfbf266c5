/* Base64 and the other character kernels, on every CPU path, against plain code. */
#include "../server/plain.h"
#include "referee.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (lo_cpu cpu = LO_CPU_PORTABLE; lo_cpu_use(cpu); cpu++) {
        bool agree = check_base64_decode(data, size) && check_base64_encode(data, size) &&
                     check_text_kernels(data, size) && check_bit_kernels(data, size);
        assert(agree);
    }
    return 0;
}
