static const uint32_t words0[1] = {
  0x7f800000u
};
static const uint32_t words1[2] = {
  0x3f800000u, 0x40000000u
};
static const uint32_t words_arrays[2] = {
  0x00000007u, 0x00000008u
};
typedef struct { float r0; float r1; } my_reader_0_results;
static my_reader_0_results my_reader_0(float v0, int32_t v1) {
  float v3 = my_from_bits(0x3f000000u);
  float v4 = my_from_bits(words0[(1 - 1) / 1]);
  int32_t v5 = (int32_t)(0x00000002u);
  int32_t v6 = (int32_t)(0x00000007u);
  int32_t v7 = (int32_t)(0x00000000u);
  int32_t v8 = (int32_t)(0x00000009u);
  int32_t v9 = (int32_t)(0x00000000u);
  float v10 = v0;
  for (int32_t v11 = 0; v11 < v5; v11++) {
    float v12 = v10;
    int32_t v13 = (int32_t)((uint32_t)v11 + (uint32_t)v6);
    float v14 = my_from_bits(words1[(v13 + 0 - 7) / 1]);
    float v15 = v12 + v14;
    v10 = v15;
  }
  float v18 = v10;
  float v19 = v18;
  for (int32_t v20 = 0; v20 < v7; v20++) {
    float v21 = v19;
    int32_t v22 = (int32_t)((uint32_t)v20 + (uint32_t)v8); (void)v22;
    float v23 = my_from_bits(0x00000000u);
    float v24 = v21 + v23;
    v19 = v24;
  }
  float v27 = v19;
  float v28 = v27 * v3;
  float v29 = ((v4 < v28) ? v4 : v28);
  int32_t v30 = (int32_t)((uint32_t)v9 + (uint32_t)v1);
  float v31 = my_from_bits(words_arrays[v30]);
  my_reader_0_results results = { v29, v31 }; return results;
}

typedef struct { float r0; bool r1; } my_all_1_results;
static my_all_1_results my_all_1(float v0, int32_t v1) {
  uint32_t bits5 = 0x80000001u;
  float v5 = my_from_bits(bits5);
  float v8 = my_from_bits(0x00000002u);
  int32_t v9 = (int32_t)(0x00000007u);
  int32_t v10 = my_bits_of(v0);
  int32_t v11 = (int32_t)((uint32_t)v10 >> (uint32_t)(1 & 31));
  float v12 = my_from_bits((uint32_t)v11);
  float v13 = v12;
  for (int32_t v14 = 0; v14 < 2; v14++) {
    float v15 = v13;
    bool v16 = v15 < v5;
    float v17 = v15;
    if (v16) {
      int32_t v19 = v9 ^ v1;
      float v20 = ((v19 < 0) ? -v8 : v8);
      v17 = v20;
    }
    float v23 = v17;
    v13 = v23;
  }
  float v26 = v13;
  float v27 = v26 + (-0.1f);
  bool v28 = v26 < 2.0f;
  my_all_1_results results = { v27, v28 }; return results;
}
