# An image for measuring on dedicated EC2 instances. To build it, from the top of a checkout:
#   gem build railgauge.gemspec --output railgauge.gem
#   packer init image
#   packer build -var gem=railgauge.gem -var "micromamba=$(command -v micromamba)" image
packer {
  required_plugins {
    amazon = {
      source  = "github.com/hashicorp/amazon"
      version = "~> 1.3"
    }
  }
}

variable "gem" {
  type        = string
  description = "The file that `gem build railgauge.gemspec` made"
}

variable "micromamba" {
  type        = string
  description = "A micromamba executable for x86-64 Linux"
}

variable "region" {
  type    = string
  default = "us-east-1"
}

variable "instance_type" {
  type    = string
  default = "c6i.2xlarge"
}

source "amazon-ebs" "railgauge" {
  ami_name      = "railgauge-${formatdate("YYYYMMDD-hhmm", timestamp())}"
  region        = var.region
  instance_type = var.instance_type
  ssh_username  = "admin"

  placement {
    tenancy = "dedicated"
  }

  source_ami_filter {
    filters = {
      name                = "debian-12-amd64-*"
      virtualization-type = "hvm"
    }
    # The Debian project's account.
    owners      = ["136693071363"]
    most_recent = true
  }

  launch_block_device_mappings {
    device_name           = "/dev/xvda"
    volume_size           = 40
    volume_type           = "gp3"
    delete_on_termination = true
  }
}

build {
  sources = ["source.amazon-ebs.railgauge"]

  provisioner "file" {
    source      = var.gem
    destination = "/tmp/railgauge.gem"
  }

  provisioner "file" {
    source      = var.micromamba
    destination = "/tmp/micromamba"
  }

  provisioner "shell" {
    inline = ["cloud-init status --wait || true", "chmod +x /tmp/micromamba"]
  }

  provisioner "shell" {
    script          = "${path.root}/provision.sh"
    execute_command = "sudo sh {{ .Path }} /tmp/railgauge.gem /tmp/micromamba"
  }
}
