// peer.hpp - what the peers' drivers share: a friction raster in, a cost raster out, and a clock.
#ifndef BENCH_PEER_HPP
#define BENCH_PEER_HPP

#include <chrono>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

// Cost per cell crossed, row by row; 0 is a wall.
struct friction {
	int columns, rows;
	std::vector<float> values;

	// From the arguments FILE COLUMNS ROWS. The file is bare Float32.
	explicit friction(char **arguments)
	    : columns(std::stoi(arguments[1])), rows(std::stoi(arguments[2])),
	      values(size_t(columns) * rows)
	{
		std::ifstream in(arguments[0], std::ios::binary);

		if (!in.read(reinterpret_cast<char *>(values.data()),
			     values.size() * sizeof(float)))
			throw std::runtime_error(std::string("cannot read ") + arguments[0]);
	}

	float at(int x, int y) const
	{
		return x < 0 || y < 0 || x >= columns || y >= rows ? 0 : values[y * columns + x];
	}
};

inline void
write_costs(const char *path, const std::vector<float> &costs)
{
	std::ofstream out(path, std::ios::binary);

	if (!out.write(reinterpret_cast<const char *>(costs.data()), costs.size() * sizeof(float)))
		throw std::runtime_error(std::string("cannot write ") + path);
}

template <class Work>
double
milliseconds(Work work)
{
	using clock = std::chrono::steady_clock;
	const clock::time_point began = clock::now();

	work();
	return std::chrono::duration<double, std::milli>(clock::now() - began).count();
}

#endif
