/* WebAssembly has no pages to give advice on, so MADV_HUGEPAGE stays undefined. */
