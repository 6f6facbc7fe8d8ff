# frozen_string_literal: true

module RailgaugeProbe
  # The trial's copies of databases that lie on the user's own servers. The guards and the warden both go by these.
  module DatabaseCopies
    # `key` is the probe's word for the original, which has no name if the copy began empty.
    # `host` may be the folder of the server's socket. All are strings.
    Copy = Struct.new(:product, :key, :original, :name, :host, :port)

    ALL = RailgaugeProbe.list("database_copies").each_slice(Copy.members.size).map { |fields| Copy.new(*fields) }

    def self.of(product)
      ALL.select { |copy| copy.product == product }
    end

    # The one that a name stands for, which is its own or its original's.
    def self.named(name, copies)
      return if name.to_s.empty?

      copies.find { |copy| copy.name == name } || copies.find { |copy| copy.original.b == name.b }
    end
  end
end
