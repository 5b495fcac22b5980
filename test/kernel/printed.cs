static readonly uint[] words0 = {
  0x7f800000u
};
static readonly uint[] words1 = {
  0x3f800000u, 0x40000000u
};
static readonly uint[] words_arrays = {
  0x00000007u, 0x00000008u
};
struct my_reader_0_results { public float r0; public float r1; }
static my_reader_0_results my_reader_0(float v0, int v1) {
  float v3 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)0x3f000000u)));
  float v4 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)words0[(1 - 1) / 1])));
  int v5 = unchecked((int)(0x00000002u));
  int v6 = unchecked((int)(0x00000007u));
  int v7 = unchecked((int)(0x00000000u));
  int v8 = unchecked((int)(0x00000009u));
  int v9 = unchecked((int)(0x00000000u));
  float v10 = (float)(v0);
  for (int v11 = unchecked(0); v11 < v5; v11++) {
    float v12 = (float)(v10);
    int v13 = unchecked(v11 + v6);
    float v14 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)words1[(v13 + 0 - 7) / 1])));
    float v15 = (float)(v12 + v14);
    v10 = v15;
  }
  float v18 = (float)(v10);
  float v19 = (float)(v18);
  for (int v20 = unchecked(0); v20 < v7; v20++) {
    float v21 = (float)(v19);
    int v22 = unchecked(v20 + v8);
    float v23 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)0x00000000u)));
    float v24 = (float)(v21 + v23);
    v19 = v24;
  }
  float v27 = (float)(v19);
  float v28 = (float)(v27 * v3);
  float v29 = (float)(((v4 < v28) ? v4 : v28));
  int v30 = unchecked(v9 + v1);
  float v31 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)words_arrays[v30])));
  return new my_reader_0_results { r0 = v29, r1 = v31 };
}

struct my_all_1_results { public float r0; public bool r1; }
static my_all_1_results my_all_1(float v0, int v1) {
  uint bits5 = 0x80000001u;
  float v5 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)bits5)));
  float v8 = (float)(BitConverter.Int32BitsToSingle(unchecked((int)0x00000002u)));
  int v9 = unchecked((int)(0x00000007u));
  int v10 = unchecked(BitConverter.SingleToInt32Bits(v0));
  int v11 = unchecked((int)((uint)v10 >> 1));
  float v12 = (float)(BitConverter.Int32BitsToSingle(v11));
  float v13 = (float)(v12);
  for (int v14 = unchecked(0); v14 < 2; v14++) {
    float v15 = (float)(v13);
    bool v16 = v15 < v5;
    float v17 = (float)(v15);
    if (v16) {
      int v19 = unchecked(v9 ^ v1);
      float v20 = (float)(((v19 < 0) ? -v8 : v8));
      v17 = v20;
    }
    float v23 = (float)(v17);
    v13 = v23;
  }
  float v26 = (float)(v13);
  float v27 = (float)(v26 + (-0.1f));
  bool v28 = v26 < 2.0f;
  return new my_all_1_results { r0 = v27, r1 = v28 };
}
