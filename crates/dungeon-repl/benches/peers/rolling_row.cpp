// The usual answer to the Dungeon Game. Reads a square grid of raw 32-bit cells from a file, and
// prints the best seconds for a call, then the answer.
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

__attribute__((noipa)) int right_down(const int* cells, int side) {
    std::vector<int> need(side, INT_MAX / 2);
    need[side - 1] = 1;
    for (int r = side - 1; r >= 0; r--) {
        const int* row = cells + size_t(r) * side;
        int right = INT_MAX / 2;
        for (int c = side - 1; c >= 0; c--) need[c] = right = std::max(1, std::min(right, need[c]) - row[c]);
    }
    return need[0];
}

// From the top edge to the bottom one, straight down or diagonally.
__attribute__((noipa)) int falling(const int* cells, int side) {
    std::vector<int> below(side + 2, INT_MAX / 2), need = below;
    std::fill_n(below.begin() + 1, side, 1);
    for (int r = side - 1; r >= 0; r--) {
        const int* row = cells + size_t(r) * side;
        for (int c = 0; c < side; c++) need[c + 1] = std::max(1, std::min({below[c], below[c + 1], below[c + 2]}) - row[c]);
        below.swap(need);
    }
    return *std::min_element(below.begin(), below.end());
}

int main(int, char** argv) {
    int side = std::atoi(argv[2]), answer = 0;
    std::vector<int> cells(size_t(side) * side);
    FILE* file = std::fopen(argv[1], "rb");
    if (!file || std::fread(cells.data(), sizeof(int), cells.size(), file) != cells.size()) return 1;
    double best = 1e9;
    for (double spent = 0; spent < 0.5;) {
        auto began = std::chrono::steady_clock::now();
        answer = MOVES(cells.data(), side);
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        best = std::min(best, seconds);
        spent += seconds;
    }
    std::printf("%.9f %d\n", best, answer);
}
