// Stands in for libFuzzer in an ordinary build: runs the target on each file of a folder.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    std::error_code missing;
    std::size_t count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator{argc == 2 ? argv[1] : "", missing}) {
        std::cerr << entry.path().string() << '\n';
        std::vector<std::uint8_t> input(entry.file_size());
        std::ifstream{entry.path(), std::ios::binary}.read(
            reinterpret_cast<char*>(input.data()), static_cast<std::streamsize>(input.size()));
        LLVMFuzzerTestOneInput(input.data(), input.size());
        ++count;
    }
    if (count == 0) {
        std::cerr << "Give a folder with at least one input.\n";
    }
    return count > 0 ? 0 : 1;
}
