# frozen_string_literal: true

require "digest/sha2"

module RailgaugeProbe
  module Rows
    # One file of the controller's cache: a header, and then the rows. Only the controller writes to the cache, so a
    # new file is left for it in the trial's temporary folder.
    class Entry
      # `inputs` are all that the growth depends on, beside the database and this code.
      Shelf = Struct.new(:folder, :most_bytes, :inputs)

      # The block adds what the database holds to the digest that names the entry.
      def initialize(shelf)
        @shelf = shelf
        sum = Digest::SHA256.new
        [code, shelf.inputs.inspect].each { |part| sum << Digest::SHA256.digest(part) }
        yield sum
        @key = sum.hexdigest
      end

      # Yields the header and the rest of the file, if there is one. If the block has used them, it gives the cache's
      # fields of the controller's GrowthReport.
      def read
        path = File.join(@shelf.folder, @key, "data")
        {"key" => @key} if File.file?(path) && File.open(path, "rb") { |file| yield Marshal.load(file), file }
      end

      # The block writes about that many bytes. Gives the same fields. The run has its rows even if this fails.
      def write(header, bytes)
        return {} if bytes > @shelf.most_bytes

        path = File.join(ENV["TMPDIR"], "railgauge-rows-#{@key}")
        File.open(path, "wb", 0o600) do |file|
          Marshal.dump(header, file)
          yield file
        end
        {"key" => @key, "file" => path}
      rescue Errno::ENOSPC, Errno::EDQUOT, Refused
        File.delete(path) if File.exist?(path)
        {}
      end

      private

      def code
        Dir.chdir(File.dirname(__dir__)) { Dir.glob("**/*.rb").sort.map { |file| File.binread(file) }.join }
      end
    end
  end
end
