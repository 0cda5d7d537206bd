# How `ros2 bag record` writes for record:=DIR. A crash loses the chunk being filled, so they are small.
chunkSize: 65536
compression: Zstd
compressionLevel: Fastest
