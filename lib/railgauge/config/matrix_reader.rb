# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a variant of every cell of a matrix, each with the baseline that it is compared with.
    class MatrixReader
      EXAMPLE = "matrix: {jit: [off, yjit], malloc: [system, jemalloc]}" #: String
      # Before `exclude`.
      MAX_CELLS = 1024 #: Integer
      # This leaves room for a number after a name that is taken.
      NAME_LENGTH = 58 #: Integer

      # A cell is the name of one level of each axis, by the axis's key.
      # @rbs!
      #   type cell = Hash[String, String]

      # @rbs @folder: Folder
      # @rbs @field: Field
      # @rbs @most: Integer
      # @rbs @axes: Hash[String, Axis]

      #: (Folder, Field, most: Integer) -> void
      def initialize(folder, field, most:)
        @folder = folder
        @field = field
        @most = most
        @axes = field.entries(example: EXAMPLE).to_h { |key, node| [key, Axis.new(key, node)] }
        field.refuse("matrix is empty", hint: "write it like `#{EXAMPLE}`") if @axes.empty?
      end

      #: (compare: Field?, exclude: Field?) -> Array[Variant]
      def read(compare:, exclude:)
        cells = all_cells
        cells = without_excluded(cells, exclude) if exclude
        refuse_count(cells.size) if cells.size > @most

        compared = compared_axis(compare) if compare
        variants = name_cells(cells).map { |name, cell| variant(name, cell) }
        compared ? with_baselines(variants, compared) : variants
      end

      private

      #: () -> Array[cell]
      def all_cells
        count = @axes.values.reduce(1) { |product, axis| product * axis.levels.size }
        refuse_count(count) if count > MAX_CELLS

        cells = [{}] #: Array[cell]
        @axes.each_value do |axis|
          cells = cells.product(axis.levels.keys).map { |cell, level| cell.merge({axis.key => level}) }
        end
        cells
      end

      #: (Integer) -> bot
      def refuse_count(count)
        @field.refuse("the matrix has #{count} cells, and the most is #{@most}",
          hint: "drop a level, or `exclude` some cells")
      end

      #: (Array[cell], Field) -> Array[cell]
      def without_excluded(cells, field)
        exclusions = field.list.map { |item| excluded_levels(item) }
        kept = cells.reject { |cell| exclusions.any? { |levels| levels <= cell } }
        field.refuse("exclude leaves no cell to run", hint: "name a level of more axes in each item") if kept.empty?
        kept
      end

      # One item of `exclude`, which may leave some axes open.
      #: (Field) -> cell
      def excluded_levels(item)
        item.entries(example: "[{jit: yjit, malloc: system}]").to_h do |key, node|
          axis = axis_named(Field.at(key, node.location, label: "axis"))
          [key, axis.level_named(Field.new(node, "level of #{key}"))]
        end
      end

      #: (Field) -> Axis
      def axis_named(field)
        @axes.fetch(field.text) { @axes.fetch(Field.new(field.node, "axis").choice(@axes.keys)) }
      end

      #: (Field) -> Axis
      def compared_axis(field)
        axis = axis_named(field)
        return axis if axis.varies?

        field.refuse("#{axis.key} has one level, so there is nothing to compare", hint: "compare another axis")
      end

      #: (Array[cell]) -> Hash[String, cell]
      def name_cells(cells)
        named = {} #: Hash[String, cell]
        cells.each { |cell| named[Name.free(name_of(cell), named.keys)] = cell }
        named
      end

      # An axis with one level tells no cells apart, so it stays out of their names.
      #: (cell) -> String
      def name_of(cell)
        telling = cell.select { |key, _| @axes.fetch(key).varies? }
        shown = telling.empty? ? cell : telling
        Name.from(shown.map { |key, level| "#{key}=#{level}" }.join(","), length: NAME_LENGTH)
      end

      #: (String, cell) -> Variant
      def variant(name, cell)
        entries = {} #: Hash[String, Node]
        cell.each { |key, level| entries = @axes.fetch(key).add_level(entries, level) }
        VariantReader.new(@folder).read(name, Node.map(entries, @field.location)).with(cell:)
      end

      # A variant's baseline is the first that differs from it on no other axis.
      #: (Array[Variant], Axis) -> Array[Variant]
      def with_baselines(variants, axis)
        variants.map do |variant|
          other_levels = variant.cell.except(axis.key)
          baseline = variants.find { |rival| rival.cell.except(axis.key) == other_levels }
          variant.with(baseline: baseline&.name)
        end
      end
    end
  end
end
