# frozen_string_literal: true

require "test_helper"
%w[table values/digits values/tagged_text].each { |part| require "#{Railgauge::ROOT}/probe/tasks/rows/#{part}" }

module Railgauge
  class TaggedTextTest < Test
    Rows = RailgaugeProbe::Rows

    # Works the functions out in Ruby, where a database would be given their SQL.
    module Calculator
      def self.as_text(text) = "'#{text}'"

      def self.divide(sum, divisor) = (sum.scan(/-?\d+/).sum(&:to_i) / divisor).to_s

      def self.concat(*texts) = texts.join.delete("'")

      def self.substring(text, start, length)
        number, base = start.to_s.scan(/\d+/).map(&:to_i)
        text.delete("'")[base ? number % base : 0, length]
      end
    end

    def grown(values, limit, repeats)
      column = Rows::Column.new("code", :text, "varchar", limit)
      tagged = Rows::TaggedText.new(Calculator, column, values, values.size * repeats)
      (values * repeats).each.with_index(1).map { |old, serial| tagged.call(old, serial) } if tagged.possible?
    end

    def test_new_values_fit_their_column_and_clash_with_no_other_in_any_case
      random = Random.new(4)
      results = Array.new(150) do
        characters = %w[yzYZ 0189 XYZ9 az-].sample(random:).chars
        limit = random.rand(2..5)
        values = Array.new(random.rand(1..12)) { Array.new(random.rand(1..limit)) { characters.sample(random:) }.join }
        [values.uniq!(&:downcase) || values, limit, grown(values, limit, random.rand(1..20))]
      end
      assert_operator results.count(&:last), :>, 120
      results.select(&:last).each do |values, limit, added|
        assert_nil (values + added).map(&:downcase).uniq!, values.inspect
        assert_operator added.map(&:size).max, :<=, limit
      end
    end

    def test_new_values_look_like_the_old
      {
        %w[ann@example.com bob@example.org] => /\A[a-z]+@example\.(com|org)\z/, %w[5550100 5550101] => /\A\d+\z/,
        %w[0a1b2c3d4e ffeeddccbb] => /\A\h{10}\z/, %w[SKU-00001 SKU-00002] => /\ASKU-000[A-Z]{2}\z/,
        %w[a-post other] => /\A(a-post|other)[a-z]+\z/
      }.each { |values, pattern| assert_empty grown(values, nil, 30).grep_v(pattern) }
      assert_nil grown(%w[a b], 1, 30)
    end
  end
end
