"""What every package needs: errors, notices, arrays, files and workers."""
