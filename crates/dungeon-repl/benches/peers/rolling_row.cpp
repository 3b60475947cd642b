// The usual answer to the Dungeon Game. Reads a square grid of raw 32-bit cells from a file, and
// prints the best seconds for a call, then the answer.
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

__attribute__((noipa)) int min_health(const int* cells, int side) {
    std::vector<int> need(side, INT_MAX / 2);
    need[side - 1] = 1;
    for (int r = side - 1; r >= 0; r--) {
        const int* row = cells + size_t(r) * side;
        int right = INT_MAX / 2;
        for (int c = side - 1; c >= 0; c--) need[c] = right = std::max(1, std::min(right, need[c]) - row[c]);
    }
    return need[0];
}

int main(int, char** argv) {
    int side = std::atoi(argv[2]), answer = 0;
    std::vector<int> cells(size_t(side) * side);
    FILE* file = std::fopen(argv[1], "rb");
    if (!file || std::fread(cells.data(), sizeof(int), cells.size(), file) != cells.size()) return 1;
    double best = 1e9;
    for (double spent = 0; spent < 0.5;) {
        auto began = std::chrono::steady_clock::now();
        answer = min_health(cells.data(), side);
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        best = std::min(best, seconds);
        spent += seconds;
    }
    std::printf("%.9f %d\n", best, answer);
}
