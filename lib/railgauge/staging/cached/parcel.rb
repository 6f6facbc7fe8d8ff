# frozen_string_literal: true

require "tmpdir"

module Railgauge
  module Staging
    module Cached
      # A step's result as an entry of the cache: a sealed header, and then the bytes of its files.
      class Parcel
        # The start of an entry.
        class Header < Value
          attr_reader :result #: Result
          # By the file that had it.
          attr_reader :products #: Hash[String, Product]
          # The app's root, the slot's folder and the scratch folder.
          attr_reader :folders #: Array[String]
          attr_reader :made_at #: Time
        end

        # @rbs @shelf: System::Caching::Shelf
        # @rbs @seal: System::Caching::Seal
        # @rbs @kind: Kind
        # @rbs @places: Places

        #: (System::Caching::Shelf, System::Caching::Seal, Kind, Places) -> void
        def initialize(shelf, seal, kind, places)
          @shelf = shelf
          @seal = seal
          @kind = kind
          @places = places
        end

        # False for a result that would not hold in another run's folder.
        #: (Result, made_at: Time) -> bool
        def store(result, made_at:)
          files = [*result.changes.values.compact, *result.dumps.values]
          return false if files.sum { |file| File.lstat(file).size } > System::Caching::Settings.limit_bytes

          products = files.to_h { |file| [file, Product.at(file, @places)] }
          return false unless portable?(result, products.values)

          header = @seal.close(Header.new(result:, products:, folders:, made_at:))
          @shelf.store(@seal.name) do |entry|
            entry.write([header.bytesize].pack("Q"), header)
            products.each { |file, product| product.pack(file, entry) }
          end
          true
        end

        # With its files in the slot's folder.
        #: () -> Result?
        def fetch
          @shelf.open(@seal.name) do |entry|
            size = entry.read(8).to_s.unpack1("Q").to_i
            header = @seal.open(entry.read(size).to_s) #: Header
            unpack(header, entry) if (Time.now - header.made_at).between?(0, @kind.seconds || Float::INFINITY)
          end
        end

        private

        #: () -> Array[String]
        def folders = [@places.root, @places.folder, @places.scratch]

        #: (Result, Array[Product]) -> bool
        def portable?(result, products)
          return false if Marshal.dump([result.value, result.refusals]).include?(File.basename(@places.scratch))

          products.all?(&:storable?) && (@kind.movable || products.none?(&:placed))
        end

        #: (Header, File) -> Result
        def unpack(header, entry)
          files = unpack_files(header, entry)
          result = header.result
          changes = result.changes.transform_values { |file| file && files.fetch(file) }
          result.with(changes:, dumps: result.dumps.transform_values { |file| files.fetch(file) })
        end

        # Gives the new place of each.
        #: (Header, File) -> Hash[String, String]
        def unpack_files(header, entry)
          store = Dir.mktmpdir("cached-", System::Utf8.labelled(@places.folder))
          now = Time.now
          header.products.each_with_index.to_h do |(file, product), index|
            target = File.join(store, index.to_s)
            product.unpack(entry, target, now:) { |bytes| moved(bytes, from: header.folders) }
            [file, target]
          end
        end

        # A binary stays whole, since the key makes the folders' names as long as before.
        #: (String, from: Array[String]) -> String
        def moved(bytes, from:) = from.zip(folders).reduce(bytes) { |text, (old, new)| text.gsub(old) { new.to_s } }
      end
    end
  end
end
