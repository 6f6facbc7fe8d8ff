# frozen_string_literal: true

module RailgaugeProbe
  # The trial's copies of databases that lie on the user's own servers. The guards and the warden both go by these.
  module DatabaseCopies
    # A socket, or any of the usual words for loopback.
    THIS_MACHINE = %r{\A(localhost|127\.0\.0\.1|::1|/.*|)\z}

    # `key` is the probe's word for the original, which has no name if the copy began empty. `host` may be the server's
    # socket, or the folder of that, and has no numeric `address` then. All are strings.
    Copy = Struct.new(:product, :key, :original, :name, :host, :port, :address, :remote) do
      def remote?
        remote == "true"
      end

      # Whether that is surely its server. For any other spelling, the controller asks the server who it is.
      def at?(other_host, other_port)
        return false unless port == other_port.to_s
        return true if host == other_host || (!address.empty? && address == other_host)

        other_host =~ THIS_MACHINE && [host, address].reject(&:empty?).any? { |own| own =~ THIS_MACHINE }
      end

      def socket?(path)
        !remote? && (path.end_with?("/.s.PGSQL.#{port}") || (host.start_with?("/") && File.identical?(host, path)))
      end
    end

    ALL = RailgaugeProbe.list("database_copies").each_slice(Copy.members.size).map { |fields| Copy.new(*fields) }

    def self.of(product)
      ALL.select { |copy| copy.product == product }
    end

    # The one that a driver means, if it has one. `servers` has the host and port of each that it may dial.
    def self.find(copies, key, database, servers)
      known = copies.find { |copy| copy.name == database || copy.key == key }
      known || named(database, copies.select { |copy| servers.all? { |host, port| copy.at?(host, port) } })
    end

    # The one that a name stands for, which is its own or its original's.
    def self.named(name, copies)
      return if name.to_s.empty?

      copies.find { |copy| copy.name == name } || copies.find { |copy| copy.original.b == as_meant(name).b }
    end

    # An app may name one database after another, as by adding "_queue" to DATABASE_URL. It means the original's.
    def self.as_meant(name)
      source = ALL.find { |copy| name != copy.name && name.b.include?(copy.name) && !copy.original.empty? }
      source ? name.b.sub(source.name) { source.original.b }.force_encoding("UTF-8") : name
    end
  end
end
