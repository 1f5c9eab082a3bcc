"""What a browser calls in the kernel, once `scripts/browser_kernel.py` has made it WebAssembly."""
