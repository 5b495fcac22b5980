const uint words0[1] = uint[1](
  0x7f800000u
);
const uint words1[2] = uint[2](
  0x3f800000u, 0x40000000u
);
const uint words_arrays[2] = uint[2](
  0x00000007u, 0x00000008u
);
struct my_reader_0_results { float r0; float r1; };
my_reader_0_results my_reader_0(float v0, int v1) {
  float v3 = uintBitsToFloat(0x3f000000u);
  float v4 = uintBitsToFloat(words0[(1 - 1) / 1]);
  int v5 = int(0x00000002u);
  int v6 = int(0x00000007u);
  int v7 = int(0x00000000u);
  int v8 = int(0x00000009u);
  int v9 = int(0x00000000u);
  float v10 = v0;
  for (int v11 = 0; v11 < v5; v11++) {
    float v12 = v10;
    int v13 = v11 + v6;
    float v14 = uintBitsToFloat(words1[(v13 + 0 - 7) / 1]);
    float v15 = v12 + v14;
    v10 = v15;
  }
  float v18 = v10;
  float v19 = v18;
  for (int v20 = 0; v20 < v7; v20++) {
    float v21 = v19;
    int v22 = v20 + v8;
    float v23 = uintBitsToFloat(0x00000000u);
    float v24 = v21 + v23;
    v19 = v24;
  }
  float v27 = v19;
  float v28 = v27 * v3;
  float v29 = ((v4 < v28) ? v4 : v28);
  int v30 = v9 + v1;
  float v31 = uintBitsToFloat(words_arrays[v30]);
  return my_reader_0_results(v29, v31);
}

struct my_all_1_results { float r0; bool r1; };
my_all_1_results my_all_1(float v0, int v1) {
  uint bits5 = 0x80000001u;
  float v5 = uintBitsToFloat(bits5);
  float v8 = uintBitsToFloat(0x00000002u);
  int v9 = int(0x00000007u);
  int v10 = floatBitsToInt(v0);
  int v11 = int(uint(v10) >> uint(1 & 31));
  float v12 = intBitsToFloat(v11);
  float v13 = v12;
  for (int v14 = 0; v14 < 2; v14++) {
    float v15 = v13;
    bool v16 = v15 < v5;
    float v17 = v15;
    if (v16) {
      int v19 = v9 ^ v1;
      float v20 = ((v19 < 0) ? -v8 : v8);
      v17 = v20;
    }
    float v23 = v17;
    v13 = v23;
  }
  float v26 = v13;
  float v27 = v26 + (-0.1);
  bool v28 = v26 < 2.0;
  return my_all_1_results(v27, v28);
}
