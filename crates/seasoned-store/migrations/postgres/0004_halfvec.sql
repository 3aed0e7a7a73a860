-- Applied only where pgvector is 0.7 or later. It indexes a vector of more than 2,000 dimensions
-- only at half precision, and none of more than 4,000.
CREATE INDEX vectors_2048 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(2048)) halfvec_ip_ops) WHERE width = 2048;
CREATE INDEX vectors_2560 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(2560)) halfvec_ip_ops) WHERE width = 2560;
CREATE INDEX vectors_3072 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(3072)) halfvec_ip_ops) WHERE width = 3072;
CREATE INDEX vectors_3584 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(3584)) halfvec_ip_ops) WHERE width = 3584;
