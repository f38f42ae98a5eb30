-- A million invented products from 5,000 suppliers, with a plain index on each column that is asked about.
SELECT setseed(0.5);

CREATE FUNCTION one_of(VARIADIC words text[]) RETURNS text VOLATILE LANGUAGE sql
    AS 'SELECT $1[1 + floor(random() * cardinality($1))::int]';

-- A pronounceable word for each number.
CREATE FUNCTION word(number int) RETURNS text IMMUTABLE LANGUAGE sql
    AS $$ SELECT initcap(translate(lpad(($1 / 1000)::text, 4, '0'), '0123456789', 'aeioulmnrs')
                      || translate(lpad(($1 % 1000)::text, 3, '0'), '0123456789', 'bdkaeiotvz')) $$;

CREATE TABLE suppliers AS
SELECT id, word(id * 7) || ' Trading' AS name,
       one_of('Spain', 'Japan', 'Canada', 'Kenya', 'Norway', 'Chile', 'India', 'Poland') AS country,
       'orders' || id || '@example.com' AS email
FROM generate_series(1, 5000) AS id;

CREATE TABLE products AS
SELECT id, word(id + 1000000) || ' ' || one_of('Classic', 'Compact', 'Deluxe', 'Eco') AS name,
       one_of('Lamp', 'Kettle', 'Chair', 'Desk', 'Rug', 'Mirror', 'Clock', 'Vase', 'Sofa', 'Shelf', 'Toaster',
              'Blanket') AS category,
       one_of('Red', 'Blue', 'Green', 'Black', 'White', 'Grey', 'Yellow', 'Brown') AS colour,
       (5 + random() ^ 2 * 995)::numeric(8, 2) AS price,
       CASE WHEN random() < 0.9 THEN (1 + random() * 4)::numeric(2, 1) END AS rating,
       (random() * 500)::int AS stock,
       date '2015-01-01' + (random() * 3650)::int AS released,
       random() < 0.05 AS discontinued,
       1 + floor(random() * 5000)::int AS supplier_id
FROM generate_series(1, 1000000) AS id;
UPDATE products SET name = 'Harbour Lantern' WHERE id = 777777;

ALTER TABLE suppliers ADD PRIMARY KEY (id);
ALTER TABLE products ADD PRIMARY KEY (id), ADD FOREIGN KEY (supplier_id) REFERENCES suppliers;
CREATE INDEX ON products (name);
CREATE INDEX ON products (category);
CREATE INDEX ON products (colour);
CREATE INDEX ON products (price);
CREATE INDEX ON products (rating);
CREATE INDEX ON products (stock);
CREATE INDEX ON products (released);
CREATE INDEX ON products (supplier_id);
VACUUM ANALYZE;
